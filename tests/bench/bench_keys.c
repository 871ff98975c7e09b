/* A key press with its redraw, in processor time: in every lesson, and in the middle of huge
 * commands, where the peer is a silent run of the whole script. */
#include "child.h"
#include "host/host_memory.h"
#include "player/app.h"
#include "player/course.h"
#include "script/read.h"
#include "script/script_file.h"
#include "stopwatch.h"

#include <stdlib.h>
#include <time.h>

enum {
    RUNS = 5,
    MOVES_MAX = 1000
};

static const double FRAME_SECONDS = 1.0 / 60;
static const Preferences PREFERENCES = {.seed = SEED_FROM_FILE};

static double processor_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

/* Keys that are typed ahead are obeyed before any is drawn. */
static double press_and_draw(App *app, const Key *keys) {
    const double start = processor_seconds();
    for (; *keys != 0; keys++) {
        app_press(app, *keys);
    }
    Canvas canvas = canvas_new(80, 24, false);
    app_draw(app, &canvas);
    canvas_free(&canvas);
    return processor_seconds() - start;
}

typedef struct {
    double seconds, sum, count;
    Text where;
} Worst;

static void note(Worst *worst, double seconds, Text where) {
    worst->sum += seconds;
    worst->count++;
    worst->where = seconds > worst->seconds ? where : worst->where;
    worst->seconds = seconds > worst->seconds ? seconds : worst->seconds;
}

static void report_worst(const char *label, const Worst *worst, double allowed) {
    printf("%s: mean %.2f ms\n", label, 1e3 * worst->sum / worst->count);
    report_ratio(text_format("the worst, %s, %.1f ms, against %.1f", worst->where.s,
                             1e3 * worst->seconds, 1e3 * allowed)
                     .s,
                 worst->seconds / allowed, 1, false);
}

/* Opens it, and steps to its end and back. Returns how many times that has put in column `run`. */
static size_t walk(const Lesson *lesson, double (*seconds)[RUNS], size_t run) {
    App app;
    app_open(&app, &PREFERENCES, NULL);
    const double start = processor_seconds();
    course_open(&app, lesson);
    press_and_draw(&app, (const Key[]){0});
    seconds[0][run] = processor_seconds() - start;
    const size_t moves = min_size(app.current->screens.count - 1, MOVES_MAX / 2);
    for (size_t i = 1; i <= 2 * moves; i++) {
        seconds[i][run] =
            press_and_draw(&app, (const Key[]){i <= moves ? PRESS_PAGE_DOWN : PRESS_PAGE_UP, 0});
    }
    app_close(&app);
    return 1 + 2 * moves;
}

static void walk_the_course(void) {
    static double seconds[1 + MOVES_MAX][RUNS];
    Worst opening = {0};
    Worst stepping = {0};
    for (const Lesson *lesson = LESSONS; lesson < LESSONS + LESSON_COUNT; lesson++) {
        size_t count = 0;
        for (size_t run = 0; run < RUNS; run++) {
            count = walk(lesson, seconds, run);
        }
        for (size_t i = 0; i < count; i++) {
            note(i == 0 ? &opening : &stepping, median(seconds[i], RUNS),
                 text_of_string(lesson->name));
        }
    }
    report_worst("Opening each lesson", &opening, 0.2);
    report_worst("Each step of each lesson, there and back", &stepping, FRAME_SECONDS);
}

static double median_run(const char *path) {
    double seconds[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        seconds[i] =
            run_child((const char *const[]){KEYSTEP_PROGRAM, "run", path, NULL}, NULL).seconds;
    }
    return median(seconds, RUNS);
}

static double median_press(App *app, int64_t step, const Key *keys) {
    double seconds[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        playback_go_to(app->current, step);
        press_and_draw(app, (const Key[]){0});
        seconds[i] = press_and_draw(app, keys);
    }
    return median(seconds, RUNS);
}

/* `share` is how far through the script's steps the viewer stands. */
static void press_about(size_t members, const char *after, double share) {
    static const struct {
        const char *name;
        Key keys[8];
    } PRESSES[] = {
        {"Left", {PRESS_LEFT}}, {"Up", {PRESS_UP}},
        {"End", {PRESS_END}},   {"[", {'['}},
        {"w", {'w'}},           {"/ for what is not there", {'/', 'n', 'o', PRESS_ENTER}}};
    char path[] = "/tmp/keystep-bench-XXXXXX";
    FILE *const file = must(fdopen(mkstemp(path), "w"));
    Random random = {members};
    (void)fputs("ZADD z", file);
    for (size_t i = 0; i < members; i++) {
        (void)fprintf(file, " %u member%zu", (unsigned)random_below(&random, 1000000), i);
    }
    (void)fprintf(file, "\n%s", after);
    (void)fclose(file);
    const double run = median_run(path);
    App app;
    app_open(&app, &PREFERENCES,
             playback_open(script_read_file(path, FORMAT_SCRIPT), bytes_of(""), &PREFERENCES,
                           &(Problem){0}));
    const int64_t step = (int64_t)(share * (double)timeline_steps(&app.current->timeline));
    printf("%s a ZADD of %s members%s; a run takes %.0f ms\n", share < 1 ? "Inside" : "After",
           text_of_count(members).s, after[0] == '\0' ? "" : ", a ZUNIONSTORE and a SORT",
           1e3 * run);
    for (size_t i = 0; i < COUNT_OF(PRESSES); i++) {
        report_ratio(PRESSES[i].name, median_press(&app, step, PRESSES[i].keys) / run, 1.5, false);
    }
    Key held[31] = {0};
    for (size_t i = 0; i + 1 < COUNT_OF(held); i++) {
        held[i] = '[';
    }
    report_ratio("30 of [, against one",
                 median_press(&app, step, held) / median_press(&app, step, held + 29), 1.2, false);
    app_close(&app);
    (void)remove(path);
}

int main(void) {
    static const char UNION[] = "ZUNIONSTORE u 1 z\nSORT u ALPHA LIMIT 0 3\n";
    walk_the_course();
    press_about(10000, "", 0.9);
    press_about(100000, "", 0.9);
    press_about(100000, UNION, 1);
    return 0;
}
