/* Runs a program to its end, and says what it took. */
#pragma once

typedef struct {
    double seconds;
    double peak_bytes; /* resident */
} ChildUsage;

/* Standard input comes from the file, if it is not NULL, and the output is dropped. Aborts on
 * failure. */
ChildUsage run_child(const char *const *argv, const char *input);
