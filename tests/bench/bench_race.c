/* The largest everyday race, against the virtual time that it covers. */
#include "bench/child.h"
#include "bench/stopwatch.h"

#include <stdio.h>

int main(void) {
    const ChildUsage usage =
        run_child((const char *const[]){KEYSTEP_PROGRAM, "race", "--workload", "uniform", "--keys",
                                        "1000000", "--duration", "1h", NULL},
                  NULL);
    printf("The race, a million keys for an hour: %.1f s, %.0f MB\n", usage.seconds,
           usage.peak_bytes / 1e6);
    report_ratio("all nine, against real time", 3600 / usage.seconds, 100, true);
    report_ratio("memory, against 1 GB", usage.peak_bytes / 1e9, 1, false);
    return 0;
}
