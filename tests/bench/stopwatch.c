/* One way to time and to print, for every benchmark. */
#include "bench/stopwatch.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

double seconds_now(void) {
    struct timespec now = {0, 0};
    (void)timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int compare(const void *a, const void *b) {
    const double x = *(const double *)a;
    const double y = *(const double *)b;
    return (x > y) - (x < y);
}

double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare);
    return values[count / 2];
}

void report_ratio(const char *label, double ratio, double goal, bool at_least) {
    const bool met = at_least ? ratio >= goal : ratio <= goal;
    printf("  %-54s %8.2fx  (goal: at %s %gx) %s\n", label, ratio, at_least ? "least" : "most",
           goal, met ? "met" : "MISSED");
}
