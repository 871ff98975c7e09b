/* Drives the front end by keys, and reads its canvas back. */
#include "views/viewer.h"

#include "cli/source.h"
#include "host/host_memory.h"
#include "script/read.h"
#include "support/rig.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>

static const Preferences USUAL = {.seed = SEED_FROM_FILE, .language = ENGLISH};

static Viewer *open_from(const Origin *origin, Script *script, Language language) {
    Viewer *const viewer = must(calloc(1, sizeof *viewer));
    Preferences preferences = USUAL;
    preferences.language = language;
    preferences.origin = origin;
    Problem problem = {.kind = script == NULL ? PROBLEM_NONE : script->problem.kind};
    assert_int_equal(problem.kind, PROBLEM_NONE);
    app_open(&viewer->app, &preferences,
             script == NULL ? NULL
                            : playback_open(script, bytes_of("test"), &preferences, &problem));
    assert_int_equal(problem.kind, PROBLEM_NONE);
    viewer->app.drill.seed = 1;
    viewer->width = 80;
    viewer->height = 24;
    return viewer;
}

static Viewer *open_script(Script *script, Language language) {
    return open_from(NULL, script, language);
}

/* A snapshot that the engine itself makes, with something for each chart. */
static const Origin *sample_origin(void) {
    static char name[] = "sample.rdb";
    static char bytes[4096];
    static DataFile file = {name, bytes, 0};
    static const Origin ORIGIN = {
        .data_name = name, .files = &file, .file_count = 1, .written_ms = CLOCK_START_UNIX_MS};
    Rig *const rig = rig_new(1);
    rig_run(rig, "SET code 1234 PX 50");
    rig_run(rig, "HSET user bio %070d", 0);
    rig_run(rig, "RPUSH queue a b");
    rig_run(rig, "SAVE");
    const Bytes saved = buffer_bytes(&rig->engine.persistence.disk.files[FILE_RDB].bytes);
    memcpy(bytes, saved.data, saved.length);
    file.length = saved.length;
    rig_free(rig);
    return &ORIGIN;
}

Viewer *viewer_open_loaded(const char *script) {
    return open_from(sample_origin(), script_read(bytes_of(script), FORMAT_SCRIPT), ENGLISH);
}

Viewer *viewer_open(const char *script) {
    return open_script(script == NULL ? NULL : script_read(bytes_of(script), FORMAT_SCRIPT),
                       ENGLISH);
}

Viewer *viewer_open_lesson(const Lesson *lesson, Language language) {
    Viewer *const viewer = open_script(lesson_script(lesson, language), language);
    viewer->app.opened->lesson = lesson;
    return viewer;
}

void viewer_close(Viewer *viewer) {
    app_close(&viewer->app);
    canvas_free(&viewer->canvas);
    free(viewer->screen);
    free(viewer);
}

const char *look(Viewer *viewer) {
    canvas_free(&viewer->canvas);
    free(viewer->screen);
    viewer->canvas = canvas_new(viewer->width, viewer->height, viewer->app.preferences.ascii);
    viewer->caret = app_draw(&viewer->app, &viewer->canvas);
    size_t length = 0;
    FILE *const out = must(open_memstream(&viewer->screen, &length));
    canvas_print(&viewer->canvas, out);
    assert_int_equal(fclose(out), 0);
    return viewer->screen;
}

Role role_of(Viewer *viewer, const char *part) {
    assert_contains(viewer->screen, part);
    const char *const found = strstr(viewer->screen, part);
    const char *line = viewer->screen;
    int y = 0;
    for (const char *at = viewer->screen; at < found; at++) {
        y += *at == '\n' ? 1 : 0;
        line = *at == '\n' ? at + 1 : line;
    }
    return canvas_cell(&viewer->canvas,
                       bytes_width((Bytes){line, (size_t)(found - line)}, viewer->width), y)
        ->role;
}

void press(Viewer *viewer, Key key) {
    app_press(&viewer->app, key);
    if (app_delay_ms(&viewer->app) == 0) {
        app_tick(&viewer->app);
    }
}

void type_text(Viewer *viewer, const char *text) {
    ucs4_t character = 0;
    for (const uint8_t *at = (const uint8_t *)text; (at = u8_next(&character, at)) != NULL;) {
        press(viewer, character);
    }
}

typedef struct {
    EventKind kind;
    int left;
} Countdown;

static bool is_last_counted(void *user, const Moment *moment) {
    Countdown *const countdown = user;
    return moment->event->kind == countdown->kind && --countdown->left == 0;
}

const char *look_at(Viewer *viewer, EventKind kind, int nth) {
    Playback *const playback = viewer->app.current;
    const int64_t step =
        timeline_find(&playback->timeline, 0, FORWARD, is_last_counted, &(Countdown){kind, nth});
    assert_true(step > 0);
    playback_go_to(playback, step);
    return look(viewer);
}

const char *look_at_end(Viewer *viewer) {
    playback_go_to(viewer->app.current, INT64_MAX);
    return look(viewer);
}

static bool note_kind(void *user, const Moment *moment) {
    *(EventKind *)user = moment->event->kind;
    return true;
}

EventKind current_kind(Viewer *viewer) {
    Playback *const playback = viewer->app.current;
    EventKind kind = EVENT_WORLD_START;
    timeline_scan(&playback->timeline, playback->step, playback->step, note_kind, &kind);
    return kind;
}

Viewer *viewer_open_tour(size_t index) {
    glob_t found;
    assert_int_equal(glob(PROJECT_DIR "/tests/tours/*.redis", 0, NULL, &found), 0);
    Script *const script =
        index < found.gl_pathc ? source_read(found.gl_pathv[index], &USUAL) : NULL;
    assert_true(script != NULL || index >= found.gl_pathc);
    const bool is_last = index == found.gl_pathc;
    globfree(&found);
    if (is_last) {
        return viewer_open_loaded("HGET user bio\n@wait 100ms\n@crash\n@profile 3.0\n");
    }
    return script == NULL ? NULL : open_script(script, ENGLISH);
}
