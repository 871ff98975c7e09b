/* Many clients against few, and a long wait against a short one, through `run` and `frame`. */
#include "bench/child.h"
#include "bench/stopwatch.h"

#include "base/bytes.h"
#include "host/host_memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    ROUNDS = 11,
    FEW_CLIENTS = 1000,
    MANY_CLIENTS = 9999 /* "main" is one more */
};

typedef struct {
    const char *name;
    const char *opening, *each_client, *closing;
} Crowd;

static const Crowd CROWDS[] = {
    {"@together", "@together", "INCR n", "@end"},
    {"three commands each", "@together", "INCR n\nSET k v\nGET n", "@end"},
    {"a pipeline each", "", "@pipeline\nINCR n\nGET n\n@end", ""},
    {"blocked", "@together", "BLPOP q 5\nPING", "@end\n@wait 6s"},
    {"subscribed", "", "SUBSCRIBE news", "@client main\nPUBLISH news x"},
    {"disconnecting", "@together", "WATCH k\n@disconnect", "@end"},
};

static const struct {
    const char *name, *setup;
} WAITS[] = {
    {"one far deadline", "SET k v EX 7777777"},
    {"2,500 far deadlines", "@repeat 2500 SET k{i} v EX {rand 4000000 8000000}"},
    {"a field's, in 8.8", "@profile 8.8\nHSETEX h EX 7777777 FIELDS 1 f v"},
    {"a field's, in Valkey", "@profile valkey-9.1\nHSETEX h EX 7777777 FIELDS 1 f v"},
    {"a blocked client", "@client a\nBLPOP q 3000000\n@client main"},
    {"one far deadline, in 3.0", "@profile 3.0\nSET k v EX 7777777"},
};

static char path[] = "/tmp/keystep-bench-XXXXXX";

static double time_script(FILE *script, const char *action) {
    fclose(script);
    double seconds[ROUNDS];
    for (size_t i = 0; i < ROUNDS; i++) {
        seconds[i] = run_child((const char *[]){KEYSTEP_PROGRAM, action, path, NULL}, NULL).seconds;
    }
    return median(seconds, ROUNDS);
}

static double time_crowd(const Crowd *crowd, int clients, const char *action) {
    FILE *const script = must(fopen(path, "w"));
    fprintf(script, "%s\n", crowd->opening);
    for (int i = 0; i < clients; i++) {
        fprintf(script, "@client c%d %dms\n%s\n", i, i * 7919 % 701, crowd->each_client);
    }
    fprintf(script, "%s\n", crowd->closing);
    return time_script(script, action);
}

static double time_wait(const char *setup, int hours, const char *action) {
    FILE *const script = must(fopen(path, "w"));
    fprintf(script, "%s\n@wait %dh\nDBSIZE\n", setup, hours);
    return time_script(script, action);
}

static void report(const char *action, const char *name, double small, double large, double goal) {
    char label[96];
    (void)snprintf(label, sizeof label, "%s, %s (%.0f ms)", action, name, large * 1000);
    report_ratio(label, large / small, goal, false);
}

int main(void) {
    static const char *const ACTIONS[] = {"run", "frame"};
    close(mkstemp(path));
    puts("10,000 clients against 1,000");
    for (size_t i = 0; i < 2 * COUNT_OF(CROWDS); i++) {
        const Crowd *const crowd = &CROWDS[i / 2];
        const char *const action = ACTIONS[i % 2];
        report(action, crowd->name, time_crowd(crowd, FEW_CLIENTS, action),
               time_crowd(crowd, MANY_CLIENTS, action), 13); /* N log N */
    }
    puts("@wait 1000h against @wait 1h");
    for (size_t i = 0; i < 2 * COUNT_OF(WAITS); i++) {
        const char *const setup = WAITS[i / 2].setup;
        const char *const action = ACTIONS[i % 2];
        report(action, WAITS[i / 2].name, time_wait(setup, 1, action),
               time_wait(setup, 1000, action), 1.5);
    }
    unlink(path);
    return EXIT_SUCCESS;
}
