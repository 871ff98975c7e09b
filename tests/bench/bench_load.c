/* Loading a snapshot that a real server wrote: keystep against that server, each from the start of
 * its process until it can answer. */
#include "child.h"
#include "oracle/server.h"
#include "stopwatch.h"

#include "base/random.h"
#include "strings/lines.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

enum {
    RUNS = 5,
    BATCH = 500
};

typedef struct {
    const char *name;
    size_t keys;
    bool is_mixed;
} Sample;

static Bytes ask(Server *server, const char *command, Buffer *reply) {
    return server_ask(server, (const Bytes[]){bytes_of(command)}, 1, reply);
}

/* Mixed: half are strings, most with a deadline, and the rest small hashes, lists, sets and sorted
 * sets. One in a hundred adds to one of a few large values instead. */
static void write_command(Buffer *line, const Sample *sample, size_t key, Random *random) {
    const uint64_t kind = sample->is_mixed ? random_below(random, 100) : 0;
    const uint64_t n = random_below(random, 1000000);
    line->length = 0;
    if (kind < 15) {
        buffer_format(line, "SET key:%zu value:%" PRIu64, key, n);
    } else if (kind < 50) {
        buffer_format(line, "SET session:%zu %0*" PRIu64 " EX %" PRIu64, key, (int)(n % 120), n,
                      3600 + n);
    } else if (kind < 70) {
        buffer_format(line, "HSET user:%zu name u%" PRIu64 " age 30 city Oslo plan free", key, n);
    } else if (kind < 80) {
        buffer_format(line, "RPUSH queue:%zu a b c d e %" PRIu64, key, n);
    } else if (kind < 90) {
        buffer_format(line, "SADD tags:%zu 1 2 3 %s%" PRIu64, key, n % 2 == 0 ? "t" : "", n);
    } else if (kind < 99) {
        buffer_format(line, "ZADD top:%zu 1 a 2.5 b %" PRIu64 " c", key, n);
    } else {
        buffer_format(line, n % 2 == 0 ? "ZADD board 1 m%zu" : "HSET index f%zu 1", key);
    }
}

static void fill(Server *server, const Sample *sample, Buffer *line, Buffer *reply) {
    Random random = {7};
    for (size_t key = 0; key < sample->keys; key += BATCH) {
        for (size_t i = 0; i < BATCH; i++) {
            Bytes words[12];
            size_t count = 0;
            write_command(line, sample, key + i, &random);
            for (Bytes rest = buffer_bytes(line); rest.length > 0;) {
                words[count++] = line_take_word(&rest);
            }
            server_send(server, words, count);
        }
        for (size_t i = 0; i < BATCH; i++) {
            server_receive(server, reply);
        }
    }
    server_ask(server,
               (const Bytes[]){bytes_of("CONFIG"), bytes_of("SET"), bytes_of("rdbcompression"),
                               bytes_of("yes")},
               4, reply);
    ask(server, "SAVE", reply);
}

/* The time to end the old process, which frees its memory, is not counted. */
static double time_redis(Server *server, const char *program, Buffer *reply) {
    server_end(server);
    const double start = seconds_now();
    if (!server_restart(server, program, "")) {
        abort();
    }
    while (line_starts_with(ask(server, "DBSIZE", reply), "-LOADING")) {
        nanosleep(&(const struct timespec){.tv_nsec = 1000000}, NULL);
    }
    return seconds_now() - start;
}

static void compare(const char *program, const Sample *sample, Pool *pool) {
    Server server;
    Buffer line = {.pool = pool};
    Buffer reply = {.pool = pool};
    if (!server_start(&server, program, "")) {
        abort();
    }
    fill(&server, sample, &line, &reply);
    double redis[RUNS];
    double run[RUNS];
    double play[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        redis[i] = time_redis(&server, program, &reply);
        run[i] = run_child((const char *const[]){KEYSTEP_PROGRAM, "run", server.folder, NULL}, NULL)
                     .seconds;
        play[i] =
            run_child((const char *const[]){KEYSTEP_PROGRAM, "frame", server.folder, NULL}, NULL)
                .seconds;
    }
    server_stop(&server);
    printf("%s: Redis %.3f s, run %.3f s, to the overview %.3f s\n", sample->name,
           median(redis, RUNS), median(run, RUNS), median(play, RUNS));
    report_ratio("loading for run, against Redis", median(run, RUNS) / median(redis, RUNS), 1,
                 false);
    report_ratio("to the overview's first screen, against Redis",
                 median(play, RUNS) / median(redis, RUNS), 1, false);
}

int main(void) {
    static const Sample SAMPLES[] = {{"A million strings", 1000000, false},
                                     {"A million mixed keys", 1000000, true},
                                     {"100,000 mixed keys", 100000, true}};
    const char *const redis = getenv("KEYSTEP_REDIS_7_2");
    if (redis == NULL) {
        puts("Skipped loading: set KEYSTEP_REDIS_7_2 to the path of a redis-server 7.2.");
        return 0;
    }
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        compare(redis, &SAMPLES[i], &(Pool){.arena = &arena});
    }
    arena_reset(&arena);
    return 0;
}
