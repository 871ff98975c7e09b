/* A folded history against the same script unfolded: nobody may be able to tell them apart. */
#include "host/host_memory.h"
#include "player/app.h"
#include "script/read.h"
#include "script/writing.h"
#include "support/testing.h"

#include <stdlib.h>

static const Preferences PREFERENCES = {.seed = SEED_FROM_FILE, .memory_mib = MEMORY_MIB_MIN};

typedef struct {
    App apps[2];
    Problem problems[2];
} Twins;

static char *invent_script(Random *random, const char *last_lines) {
    static const char *const COMMANDS[] = {"SET k%u v PX 40",   "GET k%u",
                                           "RPUSH list item%u", "INCR n%u",
                                           "PUBLISH news %u",   "  HSET h f%u \"a b\"\r",
                                           "SET c%u v # data"};
    static const char *const ASIDES[] = {"@wait 30ms",
                                         "# a comment",
                                         "",
                                         "@client far 1ms",
                                         "@client main",
                                         "@client ear\nSUBSCRIBE news\n@client main",
                                         "@quiet PING",
                                         "@together\n@client a\nINCR x\n@client b\nINCR x\n@end"};
    char *text = NULL;
    size_t length = 0;
    FILE *const out = must(open_memstream(&text, &length));
    for (size_t i = 0; i < (size_t)4 * SCRIPT_UNFOLDED; i++) {
        const bool is_aside = random_below(random, 150) == 0;
        const char *const line =
            is_aside ? ASIDES[random_below(random, COUNT_OF(ASIDES))]
                     : COMMANDS[random_below(random, COUNT_OF(COMMANDS) - (i == 2500 ? 0 : 1))];
        const size_t gap = strcspn(line, "%");
        (void)fprintf(out, "%.*s", (int)gap, line);
        if (line[gap] != '\0') {
            (void)fprintf(out, "%u%s", (unsigned)random_below(random, 200),
                          line + gap + strlen("%u"));
        }
        (void)fputc('\n', out);
    }
    (void)fputs(last_lines, out);
    assert_int_equal(fclose(out), 0);
    return text;
}

static void open_twins(Twins *twins, Random *random, const char *last_lines) {
    char *const text = invent_script(random, last_lines);
    for (size_t i = 0; i < 2; i++) {
        app_open(&twins->apps[i], &PREFERENCES,
                 playback_open(script_read(bytes_of(text), i == 0 ? FORMAT_SCRIPT : FORMAT_FOLDED),
                               bytes_of("long"), &PREFERENCES, &twins->problems[i]));
    }
    assert_true(twins->apps[1].current->timeline.count <
                twins->apps[0].current->timeline.count / 2);
    free(text);
}

static void compare_screens(Twins *twins) {
    char *texts[2] = {NULL};
    for (size_t i = 0; i < 2; i++) {
        size_t length = 0;
        FILE *const out = must(open_memstream(&texts[i], &length));
        Canvas canvas = canvas_new(130, 40, false);
        app_draw(&twins->apps[i], &canvas);
        canvas_print(&canvas, out);
        canvas_free(&canvas);
        assert_int_equal(fclose(out), 0);
    }
    assert_string_equal(texts[0], texts[1]);
    free(texts[0]);
    free(texts[1]);
}

static void close_twins(Twins *twins) {
    app_close(&twins->apps[0]);
    app_close(&twins->apps[1]);
}

TEST(jumps_steps_and_what_ifs_show_the_same_screens) {
    static const Key KEYS[] = {PRESS_LEFT, PRESS_RIGHT, PRESS_UP, PRESS_DOWN,
                               '[',        'w',         'r',      PRESS_END};
    static Twins twins;
    Random random = {1};
    open_twins(&twins, &random, "");
    for (size_t move = 0; move < 40; move++) {
        const size_t way = random_below(&random, 4);
        const Key key = KEYS[random_below(&random, COUNT_OF(KEYS))];
        const uint64_t step =
            random_below(&random, (uint64_t)timeline_steps(&twins.apps[0].current->timeline));
        for (App *app = twins.apps; app < twins.apps + 2; app++) {
            if (way == 0) {
                playback_go_to(app->current, (int64_t)step);
            } else if (way == 1 && move % 3 == 0) {
                playback_type(app->current, bytes_of("LLEN list"));
            } else {
                app_press(app, key);
            }
        }
        compare_screens(&twins);
    }
    close_twins(&twins);
}

TEST(a_saved_fold_and_another_version_replay_the_same) {
    static Twins twins;
    open_twins(&twins, &(Random){2}, "");
    char *text = NULL;
    size_t length = 0;
    FILE *const out = must(open_memstream(&text, &length));
    script_write_timeline(out, &twins.apps[1].current->timeline);
    assert_int_equal(fclose(out), 0);
    Playback *const saved = playback_open(script_read(bytes_of(text), FORMAT_SCRIPT), bytes_of(""),
                                          &PREFERENCES, &(Problem){0});
    assert_int_equal(timeline_steps(&saved->timeline),
                     timeline_steps(&twins.apps[0].current->timeline));
    playback_close(saved);
    free(text);
    for (App *app = twins.apps; app < twins.apps + 2; app++) {
        app_press(app, PRESS_END);
        app_press(app, 'v');
    }
    compare_screens(&twins);
    close_twins(&twins);
}

TEST(a_fold_keeps_its_lines_before_one_that_meets_the_memory_limit) {
    static Twins twins;
    open_twins(&twins, &(Random){3}, "@client main\nSET last 1\nSETRANGE huge 9000000 x\nPING\n");
    assert_int_equal(twins.problems[1].kind, PROBLEM_MEMORY_LIMIT);
    assert_int_equal(twins.problems[1].line, twins.problems[0].line);
    app_press(&twins.apps[0], PRESS_END);
    app_press(&twins.apps[1], PRESS_END);
    compare_screens(&twins);
    close_twins(&twins);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_steps_and_what_ifs_show_the_same_screens),
        cmocka_unit_test(a_saved_fold_and_another_version_replay_the_same),
        cmocka_unit_test(a_fold_keeps_its_lines_before_one_that_meets_the_memory_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
