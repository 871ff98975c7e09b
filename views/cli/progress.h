/* For a long job with no screen: a line of progress on a terminal's standard error, and Ctrl-C. */
#pragma once

#include <signal.h>
#include <stdbool.h>

/* From now on Ctrl-C and SIGTERM set the flag that this returns, rather than end the program. */
const volatile sig_atomic_t *catch_interrupts(void);

/* Shows nothing until the job has run for a second. `done` runs from 0 to 1. */
void progress_show(const char *label, double done);
void progress_clear(void);
