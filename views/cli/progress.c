/* The line is rewritten in place, so it is kept out of files and pipes. */
#include "cli/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t interrupted;
static int shown = -1; /* percent */

static void note_interrupt(int number) {
    interrupted = number;
}

const volatile sig_atomic_t *catch_interrupts(void) {
    const struct sigaction action = {.sa_handler = note_interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    return &interrupted;
}

void progress_show(const char *label, double done) {
    const int percent = (int)(100 * done);
    if (percent != shown && clock() > CLOCKS_PER_SEC && isatty(STDERR_FILENO)) {
        (void)fprintf(stderr, "\r\033[K%3d%%  %s", percent, label);
        shown = percent;
    }
}

void progress_clear(void) {
    if (shown >= 0) {
        (void)fputs("\r\033[K", stderr);
        shown = -1;
    }
}
