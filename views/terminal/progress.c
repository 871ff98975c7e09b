/* The line is rewritten in place, so it is kept out of files and pipes. */
#include "terminal/progress.h"

#include "terminal/keyboard.h"
#include "text/text.h"

#include <curses.h>
#include <time.h>
#include <unistd.h>

enum {
    PATIENCE_MS = 500,
    REFRESH_MS = 100,
    LABEL_WIDTH = 30
};

static volatile sig_atomic_t interrupted;
static int64_t due = PATIENCE_MS;
static bool is_on_stderr, is_on_screen;
static volatile sig_atomic_t *stop_flag;
static const char *stop_hint = "";

/* By this thread, so that neither waiting nor the server's work counts. */
static int64_t worked_ms(void) {
    struct timespec worked = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &worked);
    return (int64_t)worked.tv_sec * 1000 + worked.tv_nsec / 1000000;
}

static void note_interrupt(int number) {
    interrupted = number;
}

const volatile sig_atomic_t *catch_interrupts(void) {
    const struct sigaction action = {.sa_handler = note_interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    return &interrupted;
}

void progress_offer_stop(volatile sig_atomic_t *flag, const char *hint) {
    stop_flag = flag;
    stop_hint = hint;
}

static void show(Text line) {
    due = worked_ms() + REFRESH_MS;
    if (stdscr != NULL && !isendwin()) {
        mvaddstr(LINES - 1, 0, text_format("%s   %s", line.s, stop_hint).s);
        clrtoeol();
        refresh();
        is_on_screen = true;
        if (stop_flag != NULL && keyboard_has_escape()) {
            *stop_flag = 1;
        }
    } else if (isatty(STDERR_FILENO) && !terminal_is_dumb()) {
        (void)fprintf(stderr, "\r\033[K%s", line.s);
        is_on_stderr = true;
    }
}

void progress_show(const char *label, double done) {
    if (worked_ms() >= due) {
        show(text_format("%3d%%  %s", (int)(100 * done), label));
    }
}

void progress_of_input(const Input *input, double done) {
    if (input == NULL) {
        progress_show("--load", done);
    } else if (input->kind == INPUT_REPEAT || input->kind == INPUT_WAIT) {
        progress_show(text_cut(input->text, LABEL_WIDTH).s, done);
    } else if (worked_ms() >= due) {
        show(text_format(" %s: %s", text_number((int64_t)input->line).s,
                         text_cut(input->text, LABEL_WIDTH - 6).s));
    }
}

void progress_hide(void) {
    if (is_on_stderr) {
        (void)fputs("\r\033[K", stderr);
        is_on_stderr = false;
    }
}

void progress_clear(void) {
    progress_hide();
    is_on_screen = false;
    due = worked_ms() + PATIENCE_MS;
}

bool progress_is_on_screen(void) {
    return is_on_screen;
}
