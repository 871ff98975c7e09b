/* The actions that show screens: in a terminal, or one at a time as text. */
#include "cli/actions.h"
#include "player/screen.h"
#include "terminal/terminal.h"

#include <string.h>

/* NULL, with the reason printed, if it cannot be played to its end. */
static Playback *open_named(const char *name, const Preferences *preferences) {
    Script *const script = source_read(name, preferences);
    if (script == NULL) {
        return NULL;
    }
    const char *const slash = strrchr(name, '/');
    Problem problem;
    Playback *const playback =
        playback_open(script, bytes_of(slash == NULL ? name : slash + 1), preferences, &problem);
    playback->lesson = lesson_named(name);
    if (problem.kind != PROBLEM_NONE) {
        report_problem(name, &problem, preferences);
        playback_close(playback);
        return NULL;
    }
    return playback;
}

Status play_action(const Arguments *arguments) {
    const Preferences *const preferences = &arguments->preferences;
    Playback *const playback =
        arguments->file_count == 0 ? NULL : open_named(arguments->files[0], preferences);
    if (arguments->file_count > 0 && playback == NULL) {
        return STATUS_BAD_INPUT;
    }
    App app;
    app_open(&app, preferences, playback);
    const bool ran = terminal_run(&app);
    app_close(&app);
    if (!ran) {
        print_lines(stderr,
                    "keystep: ", bytes_of(message(preferences->language, MSG_CLI_NO_TERMINAL)),
                    false);
    }
    return ran ? STATUS_DONE : STATUS_BAD_INPUT;
}

Status frame_action(const Arguments *arguments) {
    Playback *const playback = open_named(arguments->files[0], &arguments->preferences);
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
