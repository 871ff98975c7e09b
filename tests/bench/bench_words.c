/* What it costs to print every event, as JSON, as a sentence, or as both. KEYSTEP_BEFORE may name
 * an older keystep, to be timed too. */
#include "base/bytes.h"
#include "bench/child.h"
#include "bench/mixed.h"
#include "bench/stopwatch.h"
#include "host/host_memory.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 5
};

static const char *const WAYS[][3] = {{"en", "--events", NULL},
                                      {"en", "--explain", NULL},
                                      {"zh", "--explain", NULL},
                                      {"en", "--events", "--explain"},
                                      {"zh", "--events", "--explain"}};

static double seconds_of(const char *program, const char *path, const char *const way[3]) {
    double seconds[ROUNDS];
    for (size_t i = 0; i < ROUNDS; i++) {
        const char *const argv[] = {program, "run", path, "--lang", way[0], way[1], way[2], NULL};
        seconds[i] = run_child(argv, NULL).seconds;
    }
    return median(seconds, ROUNDS);
}

static double count_events(const char *path) {
    char command[512];
    double count = 0;
    (void)snprintf(command, sizeof command, "'%s' run --events %s", KEYSTEP_PROGRAM, path);
    FILE *const lines = must(popen(command, "r")); // NOLINT(cert-env33-c): both are our own paths
    for (int c = 0; (c = getc_unlocked(lines)) != EOF;) {
        count += c == '\n' ? 1 : 0;
    }
    (void)pclose(lines);
    return count;
}

static void measure(size_t commands) {
    const char *const before = getenv("KEYSTEP_BEFORE");
    const MixedFile file = mixed_write(commands, commands / 5, AS_LINES);
    const double events = count_events(file.path);
    const double plain = seconds_of(KEYSTEP_PROGRAM, file.path, (const char *[]){"en", NULL, NULL});
    printf("%zu commands, %.0f events; a plain run takes %.3f s\n", commands, events, plain);
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        const char *const *const way = WAYS[i];
        const double seconds = seconds_of(KEYSTEP_PROGRAM, file.path, way);
        printf("  %s %-9s %-9s %5.2f µs an event, %4.1fx a plain run\n", way[0], way[1],
               way[2] == NULL ? "" : way[2], 1e6 * seconds / events, seconds / plain);
        if (before != NULL) {
            report_ratio("  faster than before", seconds_of(before, file.path, way) / seconds, 5,
                         true);
        }
    }
    (void)remove(file.path);
}

int main(void) {
    measure(5000);
    measure(100000);
    return 0;
}
