/* The line is rewritten in place, so it is kept out of files and pipes. */
#include "terminal/progress.h"

#include "terminal/keyboard.h"
#include "text/text.h"

#include <curses.h>
#include <time.h>
#include <unistd.h>

enum {
    PATIENCE = CLOCKS_PER_SEC / 2,
    REFRESH = CLOCKS_PER_SEC / 10,
    LABEL_WIDTH = 30
};

static volatile sig_atomic_t interrupted;
static clock_t due = PATIENCE;
static bool is_on_stderr;
static volatile sig_atomic_t *stop_flag;
static const char *stop_hint;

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
    due = clock() + REFRESH;
    if (stdscr != NULL && !isendwin()) {
        mvaddstr(LINES - 1, 0, text_format("%s   %s", line.s, stop_hint).s);
        clrtoeol();
        refresh();
        *stop_flag = keyboard_has_escape() ? STOPPED_BY_KEY : *stop_flag;
    } else if (isatty(STDERR_FILENO) && !terminal_is_dumb()) {
        (void)fprintf(stderr, "\r\033[K%s", line.s);
        is_on_stderr = true;
    }
}

void progress_show(const char *label, double done) {
    if (clock() >= due) {
        show(text_format("%3d%%  %s", (int)(100 * done), label));
    }
}

void progress_of_input(const Input *input, double done) {
    if (input == NULL) {
        progress_show("--load", done);
    } else if (input->kind == INPUT_REPEAT || input->kind == INPUT_WAIT) {
        progress_show(text_cut(input->text, LABEL_WIDTH).s, done);
    } else if (clock() >= due) {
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
    due = clock() + PATIENCE;
}
