/* Starting and leaving curses, signals, and the loop that draws and waits. */
#include "terminal/terminal.h"

#include "terminal/keyboard.h"
#include "terminal/paint.h"
#include "terminal/progress.h"

#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A signal handler can reach nothing but globals. */
static volatile sig_atomic_t interrupted;
static volatile sig_atomic_t ended;
static volatile sig_atomic_t suspended;

static void note_signal(int number) {
    if (number == SIGTSTP) {
        suspended = 1;
    } else {
        interrupted = 1;
        ended = number == SIGINT ? ended : 1;
    }
}

/* Without SA_RESTART, so that a signal ends the wait for a key. */
static void catch_signal(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

/* Curses writes in the locale's encoding, and the user's own locale may not be generated here. */
static bool use_utf8(void) {
    if (strcmp(nl_langinfo(CODESET), "UTF-8") == 0) {
        return true;
    }
    static const char *const LOCALES[] = {"", "C.UTF-8", "en_US.UTF-8"};
    for (size_t i = 0; i < COUNT_OF(LOCALES); i++) {
        if (setlocale(LC_CTYPE, LOCALES[i]) != NULL && strcmp(nl_langinfo(CODESET), "UTF-8") == 0) {
            return true;
        }
    }
    return false;
}

/* The terminal then marks where a paste begins and ends. */
static void bracket_pastes(bool on) {
    (void)fputs(on ? "\033[?2004h" : "\033[?2004l", stdout);
    (void)fflush(stdout);
}

static void leave_screen(void) {
    if (stdscr != NULL && !isendwin()) {
        endwin();
        bracket_pastes(false);
    }
}

static void suspend(void) {
    suspended = 0;
    leave_screen();
    catch_signal(SIGTSTP, SIG_DFL);
    (void)raise(SIGTSTP);
    catch_signal(SIGTSTP, note_signal);
    bracket_pastes(true);
}

/* Where SIGHUP is ignored, this is all that tells a closed terminal from a silent one. */
static bool has_hung_up(void) {
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    return poll(&input, 1, 0) > 0 && (input.revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
}

static void draw(App *app, const Palette *palette) {
    Canvas canvas = canvas_new(COLS, LINES, app->preferences.ascii);
    const Caret caret = app_draw(app, &canvas);
    paint(&canvas, caret, palette);
    progress_clear();
    canvas_free(&canvas);
}

/* Only what a key or a tick sets going can be stopped: not a screen, nor a chore. */
static bool obey(App *app, int timeout_ms) {
    progress_offer_stop(&interrupted, message(app->preferences.language, MSG_ESC_STOPS));
    const bool has_key = keyboard_feed(app, timeout_ms);
    progress_offer_stop(NULL, "");
    return has_key;
}

static void tick(App *app) {
    progress_offer_stop(&interrupted, message(app->preferences.language, MSG_ESC_STOPS));
    app_tick(app);
    progress_offer_stop(NULL, "");
}

static void take_turn(App *app, const Palette *palette, const Chore *chore) {
    /* Keys typed ahead are obeyed without drawing the screens in between. */
    bool acted = app_delay_ms(app) != 0 && obey(app, 0);
    bool time_is_up = true;
    if (!acted) {
        draw(app, palette);
        const int delay_ms = app_delay_ms(app);
        if (delay_ms != 0 && !interrupted) {
            time_is_up = chore == NULL || !chore->wait(chore->user, delay_ms);
            acted = obey(app, chore == NULL ? delay_ms : 0);
        }
    }
    if (!acted && interrupted) {
        app_press(app, PRESS_CONTROL('c'));
    } else if (!acted && has_hung_up()) {
        ended = 1;
    } else if (!acted && !suspended && time_is_up) {
        tick(app);
    }
    interrupted = 0; /* if it came during a run, that run has stopped and said so */
    if (suspended) {
        suspend();
    }
}

void terminal_choose_locale(void) {
    use_utf8();
}

bool terminal_is_there(void) {
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) && !terminal_is_dumb();
}

void terminal_take_back_input(void) {
    const int keys = isatty(STDIN_FILENO) ? -1 : open("/dev/tty", O_RDONLY);
    if (keys >= 0) {
        dup2(keys, STDIN_FILENO);
        close(keys);
    }
}

bool terminal_run(App *app, const Chore *chore) {
    app->preferences.ascii |= !use_utf8();
    app->preferences.interrupt = &interrupted;
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        catch_signal(SIGNALS[i], note_signal);
    }
    /* A terminal too new for this machine's terminfo is sure to understand xterm's codes. */
    SCREEN *screen = newterm(NULL, stdout, stdin);
    screen = screen != NULL ? screen : newterm("xterm-256color", stdout, stdin);
    if (screen == NULL || atexit(leave_screen) != 0) {
        return false;
    }
    const Palette palette = palette_for_terminal();
    keyboard_prepare();
    bracket_pastes(true);
    while (!app->has_quit && !ended) {
        take_turn(app, &palette, chore);
    }
    leave_screen();
    return true;
}
