/* `keystep serve`: real clients on a socket, with the screen following. */
#include "cli/actions.h"
#include "serve/server.h"
#include "serve/sockets.h"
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

static void serve_with_screen(int listener, Text address, const Preferences *preferences) {
    Playback *const playback = playback_open(script_read(bytes_of(""), FORMAT_SCRIPT), bytes_of(""),
                                             preferences, &(Problem){0});
    playback->is_served = true;
    playback->latest_stop = 1;
    Serving serving = {.language = preferences->language, .frame_began_ms = -1};
    server_open(&serving.server, listener, address, preferences, playback);
    retitle(&serving);
    Preferences for_lessons = *preferences;
    for_lessons.wall_start_ms = 0;
    App app;
    app_open(&app, &for_lessons, playback);
    terminal_run(&app, &(const Chore){serve_until_needed, &serving});
    server_close(&serving.server);
    app_close(&app);
}

static volatile sig_atomic_t stopped;

static void stop(int number) {
    stopped = number;
}

static void serve_headless(int listener, Text address, const Preferences *preferences) {
    const struct sigaction action = {.sa_handler = stop};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    Server server;
    server_open(&server, listener, address, preferences, NULL);
    (void)puts(SAY(preferences->language, MSG_CLI_SERVING, address).s);
    (void)fflush(stdout);
    while (stopped == 0) {
        /* The timeout is for a signal that comes just before the poll. */
        server_turn(&server, -1, 1000);
    }
    server_close(&server);
}

Status serve_action(const Arguments *arguments) {
    Preferences preferences = arguments->preferences;
    Text address;
    const int listener = socket_listen(arguments->bind, arguments->port, &address);
    if (listener < 0) {
        const Text port = text_format("%d", arguments->port);
        print_lines(
            stderr, "keystep: ",
            bytes_of(
                SAY(preferences.language, MSG_CLI_CANNOT_LISTEN, arguments->bind, port, address).s),
            false);
        return STATUS_BAD_INPUT;
    }
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    preferences.wall_start_ms = now.tv_sec * 1000 + now.tv_nsec / NS_PER_MS;
    (arguments->headless || !terminal_is_there() ? serve_headless : serve_with_screen)(
        listener, address, &preferences);
    return STATUS_DONE;
}
