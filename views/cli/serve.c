/* `keystep serve`: real clients on a socket, with the screen following. */
#include "cli/actions.h"
#include "cli/own_files.h"
#include "host/whole_file.h"
#include "script/read.h"
#include "script/writing.h"
#include "serve/server.h"
#include "serve/sockets.h"
#include "terminal/progress.h"
#include "terminal/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    FRAME_MS = 50
};

/* The server has a thread of its own, so that no search or picture can hold a client up. */
typedef struct {
    Server server;
    Language language;
    int stop[2]; /* a pipe, whose writing end is closed to end that thread */
    int64_t next_frame_ms;
} Serving;

/* Returns whether it has changed. */
static bool retitle(Serving *serving) {
    Present *const present = &serving->server.present;
    const Text before = present->playback->title;
    const Message title = present->is_screen_full ? MSG_SERVING_FULL : MSG_SERVING_TITLE;
    present->playback->title =
        SAY(serving->language, title, serving->server.address, backlog_clients(&present->unseen));
    return !bytes_equal(bytes_of(before.s), bytes_of(present->playback->title.s));
}

static bool follow_until_needed(void *user, int timeout_ms) {
    Serving *const serving = user;
    const int64_t end_ms = timeout_ms < 0 ? INT64_MAX : server_ms(&serving->server) + timeout_ms;
    for (int64_t now_ms; (now_ms = server_ms(&serving->server)) < end_ms;) {
        const int64_t until_ms = serving->next_frame_ms < end_ms ? serving->next_frame_ms : end_ms;
        if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1,
                 until_ms > now_ms ? (int)(until_ms - now_ms) : 0) != 0) {
            return true;
        }
        serving->next_frame_ms = server_ms(&serving->server) + FRAME_MS;
        const bool has_moved = present_catch_up(&serving->server.present);
        if (retitle(serving) || has_moved || progress_is_on_screen()) {
            return true;
        }
    }
    return false;
}

static void *serve_until_stopped(void *user) {
    Serving *const serving = user;
    while (!server_turn(&serving->server, serving->stop[0], -1) ||
           serving->server.polled[0].revents == 0) {
    }
    return NULL;
}

/* Signals are the screen's. */
static pthread_t start_thread(Serving *serving) {
    sigset_t all;
    sigset_t before;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    if (pipe(serving->stop) != 0 ||
        (errno = pthread_create(&thread, NULL, serve_until_stopped, serving)) != 0) {
        perror("keystep");
        exit(STATUS_BAD_INPUT);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return thread;
}

static void start_log(Server *server, FILE *log) {
    server->present.log = log;
    if (log != NULL) {
        script_write_opening(log, &server->present.live.runner.options.world);
    }
}

static void serve_with_screen(const Arguments *arguments, int listener, Text address,
                              const Preferences *preferences, FILE *log) {
    Playback *const playback = playback_open(script_read(bytes_of(""), FORMAT_SCRIPT), bytes_of(""),
                                             preferences, &(Problem){0});
    playback->is_served = true;
    playback->latest_stop = 1;
    Serving serving = {.language = preferences->language};
    server_open(&serving.server, listener, address, preferences, playback);
    start_log(&serving.server, log);
    retitle(&serving);
    App app;
    app_open(&app, preferences, playback);
    serving.server.present.app = &app;
    terminal_choose_locale(); /* which must not change under another thread */
    const pthread_t thread = start_thread(&serving);
    show_app(arguments, &app, &(const Chore){follow_until_needed, &serving});
    close(serving.stop[1]);
    backlog_lift_limit(&serving.server.present.unseen);
    pthread_join(thread, NULL);
    close(serving.stop[0]);
    server_close(&serving.server);
}

static void serve_headless(int listener, Text address, const Preferences *preferences, FILE *log) {
    const volatile sig_atomic_t *const stopped = catch_interrupts();
    Server server;
    server_open(&server, listener, address, preferences, NULL);
    start_log(&server, log);
    (void)puts(SAY(preferences->language, MSG_CLI_SERVING, address).s);
    (void)fflush(stdout);
    while (*stopped == 0) {
        /* The timeout is for a signal that comes just before the poll. */
        server_turn(&server, -1, 1000);
    }
    server_close(&server);
}

Status serve_action(const Arguments *arguments) {
    Preferences preferences = arguments->preferences;
    const char *const host =
        arguments->options[OPTION_BIND] != NULL ? arguments->options[OPTION_BIND] : "127.0.0.1";
    int64_t port = 6379;
    if (!option_number(arguments, OPTION_PORT, 0, UINT16_MAX, &port)) {
        return STATUS_BAD_INPUT;
    }
    const bool has_data = origin_has_data(preferences.origin);
    if (has_data && check_data(&preferences) != STATUS_DONE) { /* before any client can connect */
        return STATUS_BAD_INPUT;
    }
    Text address;
    const int listener = socket_listen(host, (int)port, &address);
    if (listener < 0) {

        print_lines(stderr, "keystep: ",
                    bytes_of(SAY(preferences.language, MSG_CLI_CANNOT_LISTEN, quoted(host),
                                 text_format("%d", (int)port), address)
                                 .s),
                    false);
        return STATUS_BAD_INPUT;
    }
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    preferences.wall_start_ms =
        has_data ? preferences.origin->written_ms : now.tv_sec * 1000 + now.tv_nsec / NS_PER_MS;
    const char *const path = arguments->options[OPTION_SAVE];
    FILE *const log =
        path == NULL ? NULL : fopen(path, "w+x"); /* never over an earlier recording */
    if (path != NULL && log == NULL) {
        return report_unwritable(arguments, path);
    }
    if (arguments->options[OPTION_HEADLESS] != NULL || !terminal_is_there()) {
        serve_headless(listener, address, &preferences, log);
    } else {
        serve_with_screen(arguments, listener, address, &preferences, log);
    }
    return log == NULL || whole_lines_close(log) ? STATUS_DONE : report_unwritable(arguments, path);
}
