/* Moving about a long history, against replaying it; and drawing a large world, against a small. */
#include "pictures/pictures.h"
#include "player/app.h"
#include "script/read.h"
#include "stopwatch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    EVENTS = 10000000,
    MOVES = 41,
    DRAWS = 101
};

static const Preferences PREFERENCES = {.seed = SEED_FROM_FILE, .language = ENGLISH};

static Playback *open_script(Text script) {
    Problem problem;
    Playback *const playback = playback_open(script_read(bytes_of(script.s), FORMAT_SCRIPT),
                                             bytes_of(""), &PREFERENCES, &problem);
    if (problem.kind != PROBLEM_NONE) {
        abort();
    }
    return playback;
}

static void draw_screen(App *app) {
    Canvas canvas = canvas_new(80, 24, false);
    app_draw(app, &canvas);
    canvas_free(&canvas);
}

static double replay_seconds(const Timeline *timeline) {
    Runner runner;
    runner_open(&runner, timeline->runner.options);
    const double start = seconds_now();
    for (size_t i = 0; i < timeline->count; i++) {
        runner_play(&runner, timeline->entries[i].input, NOT_CUT, (Listener){0});
    }
    const double seconds = seconds_now() - start;
    runner_close(&runner);
    return seconds;
}

typedef struct {
    double median, worst;
} Spread;

/* With no key, each move is a jump to a random step. */
static Spread time_moves(App *app, Key key) {
    double seconds[MOVES];
    Random random = {1};
    for (size_t i = 0; i < MOVES; i++) {
        const double start = seconds_now();
        if (key == 0) {
            playback_go_to(app->current,
                           1 + (int64_t)random_below(
                                   &random, (uint64_t)timeline_steps(&app->current->timeline)));
        } else {
            app_press(app, key);
        }
        draw_screen(app);
        seconds[i] = seconds_now() - start;
    }
    const double middle = median(seconds, MOVES);
    return (Spread){middle, seconds[MOVES - 1]};
}

/* The keys are written, and then read and rewritten at random until the history is long enough. */
static void step_about(size_t keys) {
    App app;
    app_open(&app, &PREFERENCES, open_script(text_format("@repeat %zu SET key:{i} value", keys)));
    app.current->is_sandbox = true;
    while (timeline_steps(&app.current->timeline) < EVENTS) {
        playback_go_to(app.current, INT64_MAX);
        playback_type(
            app.current,
            bytes_of(
                text_format(
                    "@repeat 50000 GET key:{rand 1 %zu}\n@repeat 50000 SET key:{rand 1 %zu} {i}",
                    keys, keys)
                    .s));
    }
    for (size_t i = 0; i < MOVES; i++) {
        playback_type(app.current, bytes_of("INCR visits"));
    }
    draw_screen(&app);
    const Spread back = time_moves(&app, PRESS_LEFT);
    const Spread forward = time_moves(&app, PRESS_RIGHT);
    const Spread jump = time_moves(&app, 0);
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    const double replay = replay_seconds(&app.current->timeline);
    printf("%s keys, %s events: %.0f MB; replaying from the start takes %.0f ms\n",
           text_of_count(keys).s, text_number(timeline_steps(&app.current->timeline)).s,
           (double)used.ru_maxrss * 1024 / 1e6, 1e3 * replay);
    printf(
        "  median (worst) of %d, in ms: back %.1f (%.1f), forward %.1f (%.1f), jump %.1f (%.1f)\n",
        MOVES, 1e3 * back.median, 1e3 * back.worst, 1e3 * forward.median, 1e3 * forward.worst,
        1e3 * jump.median, 1e3 * jump.worst);
    report_ratio("a step back with its redraw, against the replay", replay / back.median, 50, true);
    report_ratio("a step forward with its redraw, against the replay", replay / forward.median, 50,
                 true);
    report_ratio("the worst jump with its redraw, against the replay", replay / jump.worst, 5,
                 true);
    app_close(&app);
}

typedef struct {
    const Timeline *timeline;
    double seconds[PICTURE_COUNT];
} Drawing;

static bool time_pictures(void *user, const Moment *moment) {
    Drawing *const drawing = user;
    for (size_t picture = PICTURE_AUTO + 1; picture < PICTURE_COUNT; picture++) {
        double seconds[DRAWS];
        for (size_t i = 0; i < DRAWS; i++) {
            const double start = seconds_now();
            const Scene scene = scene_at(moment, &(const Trace){.length = 0}, drawing->timeline,
                                         ENGLISH, (Picture)picture);
            Canvas canvas = canvas_new(80, 17, false);
            draw_picture(&scene, canvas_area(&canvas));
            canvas_free(&canvas);
            seconds[i] = seconds_now() - start;
        }
        drawing->seconds[picture] = median(seconds, DRAWS);
    }
    return true;
}

static Drawing draw_world(const char *fill, size_t size) {
    Playback *const playback = open_script(text_format("@repeat %zu %s", size, fill));
    Drawing drawing = {.timeline = &playback->timeline};
    const int64_t last = timeline_steps(&playback->timeline);
    timeline_scan(&playback->timeline, last, last, time_pictures, &drawing);
    playback_close(playback);
    return drawing;
}

static void compare_drawing(const char *fill) {
    const Drawing small = draw_world(fill, 1000);
    const Drawing large = draw_world(fill, 1000000);
    size_t worst = PICTURE_AUTO + 1;
    for (size_t i = worst; i < PICTURE_COUNT; i++) {
        worst = large.seconds[i] / small.seconds[i] > large.seconds[worst] / small.seconds[worst]
                    ? i
                    : worst;
    }
    report_ratio(text_format("%.*s: %s, %.0f us", (int)strcspn(fill, "\n"), fill,
                             PICTURE_NAMES[worst], 1e6 * large.seconds[worst])
                     .s,
                 large.seconds[worst] / small.seconds[worst], 2, false);
}

int main(void) {
    static const char *const FILLS[] = {"SET key:{i} v EX {rand 60 3600}\n@wait 20s",
                                        "HSET h f{i} v", "ZADD z {i} m{i}", "RPUSH l item:{i}"};
    step_about(100000);
    step_about(1000000);
    puts("Every picture at a million, against a thousand; the one that grows most");
    for (size_t i = 0; i < COUNT_OF(FILLS); i++) {
        compare_drawing(FILLS[i]);
    }
    return 0;
}
