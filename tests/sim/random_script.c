/* A script is a run of patterns with their gaps filled in. Names come from small sets, so that
 * commands keep meeting each other's keys, and the limits are low, so that values convert. */
#include "sim/random_script.h"

#include "base/bytes.h"
#include "host/host_memory.h"

static const char LOW_LIMITS[] = "CONFIG SET hash-max-listpack-entries 4 set-max-intset-entries 6 "
                                 "set-max-listpack-entries 4 zset-max-listpack-entries 4\n";

static const char *const COMMON[] = {
    "SET k% ~",
    "SET k% text~ PX ~",
    "SET 键% \"值\\n\\x00~\" PX ~0",
    "GET k%",
    "APPEND k% ~",
    "INCR k%",
    "DEL k% k% 键%",
    "PEXPIRE k% ~",
    "PEXPIRE z^ ~0",
    "PERSIST k%",
    "PTTL k%",
    "KEYS *",
    "HSET h^ f% ~ f% text",
    "HDEL h^ f%",
    "HGETALL h^",
    "SADD s^ % ~ ~000",
    "SADD s^ m%",
    "SPOP s^",
    "SRANDMEMBER s^ -3",
    "SUNION s0 s1",
    "ZADD z^ ~ m% ~.5 m%",
    "ZINCRBY z^ ~ m%",
    "ZRANK z^ m%",
    "ZRANGE z^ 0 -1 WITHSCORES",
    "ZREM z^ m%",
    "ZREMRANGEBYSCORE z^ 0 ~",
    "MEMORY USAGE z^",
    "GET z^",
    "NO-SUCH-COMMAND k%",
    "@quiet SET k% quiet",
    "@wait ~ms",
    "@wait ~ms",
    "@wait %00ms",
    "@repeat % SET k{i} v PX {rand 1 ~}",
    "@repeat % ZADD z^ {rand 1 ~} m{i}",
    "@repeat % HSET h^ f{i} {i}",
    "@repeat % INCR k{i}",
    "@client c^",
    "@show skiplist z^",
    "@levels % 1 2",
    "@expect command.reply",
};

/* These sweep away much of what went before, or change the pace of cron. */
static const char *const RARE[] = {
    "FLUSHALL", "@seed ~", "@profile 7.2", "CONFIG SET hz %", "CONFIG SET hz %0", "@wait 0ms",
};

void random_script_line(FILE *out, const char *pattern, Random *random) {
    for (const char *c = pattern; *c != '\0'; c++) {
        if (*c == '^') {
            fprintf(out, "%d", (int)random_below(random, 2));
        } else if (*c == '%' || *c == '~') {
            fprintf(out, "%d", 1 + (int)random_below(random, *c == '%' ? 12 : 400));
        } else {
            fputc(*c, out);
        }
    }
    fputc('\n', out);
}

char *random_script(uint64_t seed, size_t lines) {
    Random random = {seed};
    char *text = NULL;
    size_t length = 0;
    FILE *const out = must(open_memstream(&text, &length));
    fputs(LOW_LIMITS, out);
    for (size_t i = 1; i < lines; i++) {
        if (random_below(&random, 25) == 0) {
            random_script_line(out, RARE[random_below(&random, COUNT_OF(RARE))], &random);
            fputs(LOW_LIMITS, out); /* a fresh world has the usual ones */
        } else {
            random_script_line(out, COMMON[random_below(&random, COUNT_OF(COMMON))], &random);
        }
    }
    fclose(out);
    return must(text);
}
