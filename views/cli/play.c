/* The actions that show screens: in a terminal, or one at a time as text. */
#include "cli/actions.h"
#include "cli/place.h"
#include "cli/watching.h"
#include "host/paths.h"
#include "player/screen.h"
#include "script/read.h"
#include "script/script_file.h"
#include "text/problem_text.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE_MAX = 1000
};

typedef struct {
    const Arguments *arguments;
    App *app;
    Watcher watcher; /* of the file that is being played */
} Opener;

/* The screen is in use by now, so nothing may be printed. */
static Playback *open_in_class(void *user, size_t index, Text *why_not) {
    Opener *const opener = user;
    const Preferences *const preferences = &opener->app->preferences;
    const char *const name = opener->arguments->files[index];
    const Lesson *const lesson = lesson_named(name);
    Script *const script = lesson != NULL ? lesson_script(lesson, preferences->language)
                                          : script_read_file(name, FORMAT_FOLDED);
    if (script == NULL || script->problem.kind != PROBLEM_NONE) {
        *why_not = SAY(preferences->language, MSG_CLASS_LOST, text_cut(bytes_of(name), 40));
        script_free(script);
        return NULL;
    }
    Problem problem;
    Preferences own = *preferences;
    own.interrupt = lesson != NULL ? NULL : own.interrupt; /* as in preferences_for_course */
    Playback *const playback = playback_open(script, path_last_part(name), &own, &problem);
    playback->lesson = preferences->origin == NULL ? lesson : NULL;
    *why_not =
        problem.kind == PROBLEM_NONE ? *why_not : problem_text(preferences->language, &problem);
    watcher_start(&opener->watcher, opener->app, name);
    opener->watcher.playback = lesson == NULL ? playback : NULL;
    return playback;
}

/* A mistake in the third lesson is better heard of before the class than during it. */
static bool can_read_the_rest(const Arguments *arguments) {
    bool can = true;
    for (size_t i = 1; i < arguments->file_count; i++) {
        Script *const script = source_read(arguments->files[i], &arguments->preferences);
        can = can && script != NULL;
        script_free(script);
    }
    return can;
}

Status play_action(const Arguments *arguments) {
    const Preferences *const preferences = &arguments->preferences;
    const char *const name = script_argument(arguments);
    const bool opens_one = name != NULL || preferences->origin != NULL;
    Playback *const playback =
        opens_one && can_read_the_rest(arguments) ? open_at_place(arguments, 1) : NULL;
    if (opens_one && playback == NULL) {
        return STATUS_BAD_INPUT;
    }
    if (name != NULL && strcmp(name, "-") == 0) {
        terminal_take_back_input();
    }
    App app;
    app_open(&app, preferences, playback);
    if (name == NULL || (arguments->file_count == 1 && lesson_named(name) != NULL)) {
        return show_app(arguments, &app, NULL);
    }
    Opener opener = {.arguments = arguments, .app = &app};
    app.class = (Class){arguments->file_count, 0, open_in_class, &opener};
    const Chore chore = watcher_start(&opener.watcher, &app, name);
    return show_app(arguments, &app, &chore);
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
    int width = 80;
    int height = 24;
    if (!option_size(arguments, &width, &height)) {
        return STATUS_BAD_INPUT;
    }
    Playback *const playback = open_at_place(arguments, SIZE_MAX);
    if (playback == NULL) {
        return STATUS_BAD_INPUT;
    }
    App app;
    app_open(&app, &arguments->preferences, playback);
    Canvas canvas = canvas_new(width, height, arguments->preferences.ascii);
    app_draw(&app, &canvas);
    canvas_print(&canvas, stdout);
    canvas_free(&canvas);
    app_close(&app);
    return STATUS_DONE;
}
