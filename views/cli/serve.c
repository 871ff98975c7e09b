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

#include <time.h>
#include <unistd.h>

enum {
    FRAME_MS = 50
};

typedef struct {
    Server server;
    Language language;
    int64_t frame_began_ms; /* or -1 */
    int64_t next_frame_ms;
} Serving;

static void retitle(Serving *serving) {
    const Server *const server = &serving->server;
    server->present.playback->title =
        SAY(serving->language, MSG_SERVING_TITLE, server->address, server->count);
}

/* Clients come first: a frame that was slow to make is followed by a pause twice as long. */
static bool serve_until_needed(void *user, int timeout_ms) {
    Serving *const serving = user;
    Server *const server = &serving->server;
    const int64_t start_ms = server_ms(server);
    if (serving->frame_began_ms >= 0) {
        serving->next_frame_ms = start_ms + FRAME_MS + 2 * (start_ms - serving->frame_began_ms);
        serving->frame_began_ms = -1;
    }
    for (int64_t now_ms = start_ms; timeout_ms < 0 || now_ms < start_ms + timeout_ms;
         now_ms = server_ms(server)) {
        const bool has_news = server->present.unseen_count > 0;
        if (has_news && now_ms >= serving->next_frame_ms) {
            serving->next_frame_ms = now_ms + FRAME_MS;
            const Text title = server->present.playback->title;
            retitle(serving);
            if (present_catch_up(&server->present) ||
                !bytes_equal(bytes_of(title.s), bytes_of(server->present.playback->title.s))) {
                serving->frame_began_ms = now_ms;
                return true;
            }
        }
        const int left_ms = timeout_ms < 0 ? -1 : (int)(start_ms + timeout_ms - now_ms);
        if (server_turn(server, STDIN_FILENO,
                        has_news && (left_ms < 0 || left_ms > FRAME_MS) ? FRAME_MS : left_ms)) {
            return true;
        }
    }
    return false;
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
    Serving serving = {.language = preferences->language, .frame_began_ms = -1};
    server_open(&serving.server, listener, address, preferences, playback);
    start_log(&serving.server, log);
    retitle(&serving);
    App app;
    app_open(&app, preferences, playback);
    serving.server.present.app = &app;
    show_app(arguments, &app, &(const Chore){serve_until_needed, &serving});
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
