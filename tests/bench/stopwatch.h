/* Timing for the benchmarks. They report ratios to a peer in the same run, and never fail on one.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Seconds of wall time, by a call that a benchmark's own fake clock does not replace. */
double seconds_now(void);

/* Sorts the values. */
double median(double *values, size_t count);

/* "label ..... 1.52x  (goal: at least 1x)  met" */
void report_ratio(const char *label, double ratio, double goal, bool at_least);
