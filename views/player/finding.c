/* Each is a search of the timeline with a test of its own. */
#include "player/finding.h"

#include "pictures/scene.h"
#include "support/lines.h"

#include <string.h>

static bool is_sought(void *user, const Moment *moment) {
    const Text *const sought = user;
    const char *const kind = event_name(moment->event->kind);
    const size_t length = strlen(sought->s);
    Bytes key;
    return (strncmp(kind, sought->s, length) == 0 &&
            (kind[length] == '\0' || kind[length] == '.')) ||
           (event_key(moment->event, &key) && bytes_equal(key, bytes_of(sought->s)));
}

static void go_or_say(App *app, int64_t step, Text otherwise) {
    if (step > 0) {
        playback_go_to(app->current, step);
        return;
    }
    app->notice = otherwise;
    app->notice_role = ROLE_DEAD;
}

void find_next(App *app, Direction direction) {
    Playback *const playback = app->current;
    if (app->sought.s[0] == '\0') {
        app->mode = MODE_FINDING;
        editor_clear(&app->short_line);
        return;
    }
    go_or_say(
        app, timeline_find(&playback->timeline, playback->step, direction, is_sought, &app->sought),
        SAY(app->preferences.language,
            direction == FORWARD ? MSG_FIND_NONE_AFTER : MSG_FIND_NONE_BEFORE,
            text_name(bytes_of(app->sought.s), 30)));
}

static bool is_cause(void *user, const Moment *moment) {
    const Text *const name = user;
    const EventKind kind = moment->event->kind;
    Bytes key;
    return (kind == EVENT_ENCODING_CHOOSE || kind == EVENT_ENCODING_CONVERT ||
            kind == EVENT_SKETCH_NEW) &&
           event_key(moment->event, &key) && strcmp(text_name(key, 200).s, name->s) == 0;
}

static bool note_key(void *user, const Moment *moment) {
    *(Text *)user = text_name(
        scene_at(moment, &(const Trace){.length = 0}, NULL, ENGLISH, PICTURE_AUTO).key, 200);
    return true;
}

static void go_to_cause(App *app, Text name) {
    go_or_say(
        app,
        timeline_find(&app->current->timeline, app->current->step + 1, BACKWARD, is_cause, &name),
        SAY(app->preferences.language, MSG_FIND_NO_CAUSE, text_cut(bytes_of(name.s), 30)));
}

void find_cause(App *app) {
    Text name = {""};
    timeline_scan(&app->current->timeline, app->current->step, app->current->step, note_key, &name);
    go_to_cause(app, name);
}

void finding_press(App *app, Key key) {
    if (key != PRESS_ENTER && key != PRESS_ESCAPE && key != PRESS_CONTROL('c')) {
        editor_press(&app->short_line, key);
        return;
    }
    const Bytes line = line_trim(editor_line(&app->short_line));
    app->mode = MODE_STEPPING;
    if (key == PRESS_ENTER && line_starts_with(line, "why ")) {
        go_to_cause(app, text_name(line_trim(bytes_slice(line, strlen("why "), line.length)), 200));
    } else if (key == PRESS_ENTER && line.length > 0) {
        app->sought = text_format("%.*s", (int)line.length, line.data);
        find_next(app, FORWARD);
    }
}
