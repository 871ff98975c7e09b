/* For a long job: a line of progress, and Ctrl-C. The line goes on the screen's last row, or with
 * no screen to standard error if that is a terminal. */
#pragma once

#include "script/input.h"

#include <signal.h>

/* From now on Ctrl-C and SIGTERM set the flag that this returns, rather than end the program. */
const volatile sig_atomic_t *catch_interrupts(void);

/* While the line is on a screen, it ends in this hint, and Esc sets the flag, unless that is NULL.
 */
void progress_offer_stop(volatile sig_atomic_t *flag, const char *hint);

/* Shows nothing until the job has run for half a second. `done` runs from 0 to 1. */
void progress_show(const char *label, double done);
/* The same for the input that a world is running. */
void progress_of_input(const Input *input, double done);
/* Takes the line away, to make room for other output. */
void progress_hide(void);
/* The same, once the job is over. */
void progress_clear(void);
/* If so, the screen must be drawn again to be rid of it. */
bool progress_is_on_screen(void);
