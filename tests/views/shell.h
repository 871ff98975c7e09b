/* Runs the real program the way a user would, from a shell in a folder of its own. */
#pragma once

#include "support/testing.h"

typedef struct {
    int status;
    char text[32 * 1024]; /* standard output */
} Output;

/* In the command, `$K` is the program. The result is good until the next call. */
const Output *shell(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Group set-up and tear-down for cmocka. */
int shell_enter(void **state);
int shell_leave(void **state);
