/* The actions that show screens: in a terminal, or one at a time as text. */
#include "cli/actions.h"
#include "cli/watching.h"
#include "player/screen.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE_MAX = 1000
};

Status play_action(const Arguments *arguments) {
    const Preferences *const preferences = &arguments->preferences;
    const char *const name = script_argument(arguments);
    const bool opens_one = name != NULL || preferences->origin != NULL;
    Playback *const playback = opens_one ? source_play(name, preferences) : NULL;
    if (opens_one && playback == NULL) {
        return STATUS_BAD_INPUT;
    }
    App app;
    app_open(&app, preferences, playback);
    if (name == NULL || lesson_named(name) != NULL) {
        return show_app(arguments, &app, NULL);
    }
    Watcher watcher;
    const Chore chore = watcher_start(&watcher, &app, name);
    return show_app(arguments, &app, &chore);
}

bool option_step(const Arguments *arguments, int64_t *step) {
    const char *const text = arguments->options[OPTION_STEP];
    if (text == NULL || bytes_is(bytes_of(text), "last")) {
        *step = text == NULL ? *step : INT64_MAX;
        return true;
    }
    *step = strtoll(text, NULL, 10); /* one too large for it is still past the end */
    return (text[strspn(text, "0123456789")] == '\0' && *step >= 1) ||
           report_usage(arguments,
                        SAY(arguments->preferences.language, MSG_CLI_BAD_STEP, quoted(text)));
}

static bool side_parse(Bytes text, int *cells) {
    int64_t value = 0;
    const bool ok = integer_parse(text, &value) && value >= 1 && value <= SIDE_MAX;
    *cells = (int)(ok ? value : 1);
    return ok;
}

bool option_size(const Arguments *arguments, int *width, int *height) {
    const char *const text = arguments->options[OPTION_SIZE];
    if (text == NULL) {
        return true;
    }
    const Bytes whole = bytes_of(text);
    const size_t cross = strcspn(text, "xX");
    return (side_parse(bytes_slice(whole, 0, cross), width) &&
            side_parse(bytes_slice(whole, cross + 1, whole.length), height)) ||
           report_usage(arguments, SAY(arguments->preferences.language, MSG_CLI_BAD_SIZE,
                                       quoted(text), (int64_t)SIDE_MAX));
}

Status frame_action(const Arguments *arguments) {
    int64_t step =
        script_argument(arguments) == NULL ? 1 : INT64_MAX; /* data has its overview first */
    int width = 80;
    int height = 24;
    if (!option_step(arguments, &step) || !option_size(arguments, &width, &height)) {
        return STATUS_BAD_INPUT;
    }
    Playback *const playback = source_play(script_argument(arguments), &arguments->preferences);
    if (playback == NULL) {
        return STATUS_BAD_INPUT;
    }
    playback_go_to(playback, step);
    App app;
    app_open(&app, &arguments->preferences, playback);
    Canvas canvas = canvas_new(width, height, arguments->preferences.ascii);
    app_draw(&app, &canvas);
    canvas_print(&canvas, stdout);
    canvas_free(&canvas);
    app_close(&app);
    return STATUS_DONE;
}
