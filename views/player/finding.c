/* Each is a search of the timeline with a test of its own. */
#include "player/finding.h"

#include "pictures/scene.h"
#include "strings/lines.h"
#include "subjects/loaded/telling.h"
#include "text/problem_text.h"

#include <string.h>

/* A key's name, or a kind of event, or a family of them. */
typedef struct {
    Bytes key;
    bool kinds[EVENT_KIND_COUNT];
} Sought;

static Sought sought_by(const char *words) {
    Sought sought = {.key = bytes_of(words)};
    for (size_t i = 0; i < EVENT_KIND_COUNT; i++) {
        const char *const kind = event_name((EventKind)i);
        sought.kinds[i] = strncmp(kind, words, sought.key.length) == 0 &&
                          (kind[sought.key.length] == '\0' || kind[sought.key.length] == '.');
    }
    return sought;
}

static bool is_sought(void *user, const Moment *moment) {
    const Sought *const sought = user;
    Bytes key;
    return sought->kinds[moment->event->kind] ||
           (event_key(moment->event, &key) && bytes_equal(key, sought->key));
}

static void go_or_say(App *app, int64_t step, Text otherwise) {
    if (step > 0) {
        playback_go_to(app->current, step);
        return;
    }
    app->notice = step == FOUND_NONE
                      ? otherwise
                      : text_of_string(message(app->preferences.language, MSG_CLI_INTERRUPTED));
    app->notice_role = ROLE_DEAD;
}

void find_next(App *app, Direction direction) {
    Playback *const playback = app->current;
    if (app->sought.s[0] == '\0') {
        app->mode = MODE_FINDING;
        editor_clear(&app->short_line);
        return;
    }
    Sought sought = sought_by(app->sought.s);
    go_or_say(app,
              timeline_find(&playback->timeline, playback->step, direction, is_sought, &sought),
              SAY(app->preferences.language,
                  direction == FORWARD ? MSG_FIND_NONE_AFTER : MSG_FIND_NONE_BEFORE,
                  text_name(bytes_of(app->sought.s), 30)));
}

static Bytes asked_key(const App *app) {
    return editor_line(&app->asked_key);
}

static bool is_cause(void *user, const Moment *moment) {
    Bytes key;
    return step_of(moment->event->kind)->gives_form && event_key(moment->event, &key) &&
           bytes_equal(key, asked_key(user));
}

static bool explain(void *user, const Moment *moment) {
    App *const app = user;
    const Context *const ctx = &moment->world->engine.ctx;
    const Db *const db = world_db_holding(moment->world, asked_key(app));
    app->is_explaining = db != NULL;
    app->notice_role = db != NULL ? ROLE_PLAIN : ROLE_DEAD;
    const Language language = app->preferences.language;
    app->notice = db != NULL ? explain_key(ctx, db, asked_key(app), language)
                             : SAY(language, MSG_NO_SUCH_KEY, text_name(asked_key(app), 30));
    if (db == NULL) { /* it may be among these */
        append_sentence(&app->notice, language,
                        left_out_text(&moment->world->loading.report, language).s);
    }
    return true;
}

/* A key that was loaded or renamed has no step that chose its encoding, so its value must tell. */
static void go_to_cause(App *app) {
    Playback *const playback = app->current;
    const int64_t step =
        timeline_find(&playback->timeline, playback->step + 1, BACKWARD, is_cause, app);
    if (step != FOUND_NONE) {
        go_or_say(app, step, (Text){""});
    } else {
        timeline_scan(&playback->timeline, playback->step, playback->step, explain, app);
    }
}

static void ask_about(App *app, Bytes key) {
    editor_clear(&app->asked_key);
    editor_replace(&app->asked_key, 0, key);
}

void find_cause(App *app) {
    const Place *const place = playback_place(app->current);
    ask_about(app, bytes_slice((Bytes){place->key, place->key_length}, 0, place->key_length));
    if (asked_key(app).length > 0) {
        go_to_cause(app);
        return;
    }
    app->mode = MODE_FINDING;
    editor_clear(&app->short_line);
    editor_replace(&app->short_line, 0, bytes_of("why "));
}

bool find_cause_asked(App *app, Bytes line) {
    if (!bytes_is(line_take_word(&line), "why") || line.length == 0) {
        return false;
    }
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Words words = {.pool = &(Pool){.arena = &arena}};
    const bool is_one_word = words_split(&words, line, &(Problem){0}) && words.count == 1;
    ask_about(app, is_one_word ? words.at[0] : line);
    arena_reset(&arena);
    go_to_cause(app);
    return true;
}

void finding_press(App *app, Key key) {
    if (key != PRESS_ENTER && key != PRESS_ESCAPE && key != PRESS_CONTROL('c')) {
        editor_press(&app->short_line, key);
        return;
    }
    const Bytes line = line_trim(editor_line(&app->short_line));
    app->mode = MODE_STEPPING;
    if (key == PRESS_ENTER && line.length > 0 && !find_cause_asked(app, line)) {
        app->sought = text_format("%.*s", (int)line.length, line.data);
        find_next(app, FORWARD);
    }
}
