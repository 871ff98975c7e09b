/* The actions that show screens: in a terminal, or one at a time as text. */
#include "cli/actions.h"
#include "player/screen.h"
#include "terminal/terminal.h"

Status play_action(const Arguments *arguments) {
    const Preferences *const preferences = &arguments->preferences;
    Playback *const playback =
        arguments->file_count == 0 ? NULL : source_play(arguments->files[0], preferences);
    if (arguments->file_count > 0 && playback == NULL) {
        return STATUS_BAD_INPUT;
    }
    App app;
    app_open(&app, preferences, playback);
    const bool ran = terminal_is_there() && terminal_run(&app, NULL);
    app_close(&app);
    if (!ran) {
        print_lines(stderr,
                    "keystep: ", bytes_of(message(preferences->language, MSG_CLI_NO_TERMINAL)),
                    false);
    }
    return ran ? STATUS_DONE : STATUS_BAD_INPUT;
}

Status frame_action(const Arguments *arguments) {
    Playback *const playback = source_play(arguments->files[0], &arguments->preferences);
    if (playback == NULL) {
        return STATUS_BAD_INPUT;
    }
    playback_go_to(playback, arguments->step);
    App app;
    app_open(&app, &arguments->preferences, playback);
    Canvas canvas = canvas_new(arguments->width, arguments->height, arguments->preferences.ascii);
    app_draw(&app, &canvas);
    canvas_print(&canvas, stdout);
    canvas_free(&canvas);
    app_close(&app);
    return STATUS_DONE;
}
