/* Typed work is never lost, but for a what-if that is given up. */
#include "base/random.h"
#include "host/host_memory.h"
#include "player/keeping.h"
#include "views/shell.h"
#include "views/viewer.h"

#include <string.h>

static Viewer *start(void) {
    static FILE *farewell;
    farewell = farewell != NULL ? farewell : must(fopen("farewell", "w"));
    shell("rm -rf keystep keystep-*");
    Viewer *const v = viewer_open(NULL);
    keeping_start(&v->app, farewell);
    return v;
}

static const char *all_that_was_saved(void) {
    return shell("cat keystep/sessions/session-* keystep-* 2>/dev/null | grep ^SET | sort -u")
        ->text;
}

TEST(a_saved_script_replays_what_was_typed_and_replaces_nothing) {
    Viewer *const v = viewer_open(NULL);
    type_text(v, "s@seed 9\n@repeat 20 SADD s m{rand 1 999}\nSET 名 \"a\\xff\" PX 50\n@wait "
                 "1s\nSPOP s\n\033ss");
    assert_contains(look(v), "keystep-2.redis");
    const Timeline *const timeline = &v->app.current->timeline;
    assert_contains(shell("$K run keystep-1.redis")->text,
                    timeline->entries[timeline->count - 1].reply);
    assert_contains(shell("$K run --events keystep-1.redis | tail -1")->text,
                    text_format("{\"step\":%lld,", (long long)timeline_steps(timeline)).s);
    viewer_close(v);
}

TEST(quitting_keeps_typed_work) {
    Viewer *const v = start();
    type_text(v, "sINCRBY n 42\n\033m1\n:INCRBY m 7\n");
    viewer_close(v);
    assert_string_equal(shell("for f in keystep/sessions/*; do $K run $f | tail -1; done")->text,
                        "(integer) 7\n(integer) 42\n");
}

TEST(what_a_what_if_set_aside_is_kept) {
    static const char *const ENDINGS[] = {"\003", "\033srq", "\033sq"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        Viewer *const v = start();
        type_text(v, "sSET a 1\nSET b 2\nSET c 3\n");
        for (int back = 0; back < 5; back++) {
            press(v, PRESS_LEFT);
        }
        type_text(v, "SET d 4\n");
        type_text(v, ENDINGS[i]);
        assert_true(v->app.has_quit);
        viewer_close(v);
        assert_string_equal(all_that_was_saved(), "SET a 1\nSET b 2\nSET c 3\nSET d 4\n");
    }
}

TEST(a_program_that_is_killed_leaves_a_draft) {
    Viewer *const v = start();
    type_text(v, "sSET a 1\nSET b 2\n");
    assert_string_equal(shell("$K run keystep/sessions/typed-1.redis")->text, "OK\nOK\n");
    viewer_close(v);
    assert_string_equal(shell("ls keystep/sessions")->text, "session-1.redis\n");
}

enum {
    LINES_MAX = 60
};

/* The model: each typed line belongs to a depth of what-if in one playback, and goes with it. */
typedef struct {
    bool in_sandbox, is_given_up;
    size_t depth;
} TypedLine;

static size_t wander(Viewer *v, Random *random, TypedLine *lines) {
    static const Key MOVES[] = {PRESS_LEFT, PRESS_LEFT, PRESS_UP, PRESS_RIGHT, PRESS_HOME,
                                PRESS_END,  '[',        's',      'l'};
    size_t count = 0;
    for (size_t turns = random_below(random, LINES_MAX); turns > 0; turns--) {
        const uint64_t luck = random_below(random, 20);
        const bool in_sandbox = v->app.current->is_sandbox;
        v->app.mode = MODE_STEPPING;
        if (luck < 8) {
            type_text(v, text_format(":SET line%zu x\n", count).s);
            lines[count++] =
                (TypedLine){in_sandbox, false, timeline_branch_depth(&v->app.current->timeline)};
        } else if (luck < 10) {
            const size_t depth = timeline_branch_depth(&v->app.current->timeline);
            for (size_t i = 0; i < count && depth > 0; i++) {
                lines[i].is_given_up |=
                    lines[i].in_sandbox == in_sandbox && lines[i].depth == depth;
            }
            press(v, 'r');
        } else if (luck == 10) {
            type_text(v, in_sandbox ? "m1\n" : "ms");
        } else {
            press(v, MOVES[random_below(random, COUNT_OF(MOVES))]);
        }
    }
    return count;
}

TEST(every_typed_line_outlasts_random_typing_stepping_and_quitting) {
    size_t looked_for = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        TypedLine lines[LINES_MAX];
        Viewer *const v = start();
        press(v, 's');
        const size_t count = wander(v, &(Random){seed}, lines);
        viewer_close(v);
        const char *const saved = all_that_was_saved();
        for (size_t i = 0; i < count; i++) {
            if (!lines[i].is_given_up) {
                assert_contains(saved, text_format("SET line%zu x\n", i).s);
                looked_for++;
            }
        }
    }
    assert_true(looked_for > 200);
}

TEST(a_timeout_that_was_sat_out_is_saved_as_a_wait) {
    Viewer *const v = start();
    type_text(v, "sBLPOP q 1\n");
    assert_contains(look(v), "BLPOP q 1  → (nil)");
    type_text(v, "@client b\nBLPOP q 5\n@client c\nRPUSH q x\n\033s");
    viewer_close(v);
    assert_string_equal(shell("$K run keystep-1.redis")->text,
                        "(nil)\n(integer) 1\n1) \"q\"\n2) \"x\"\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_script_replays_what_was_typed_and_replaces_nothing),
        cmocka_unit_test(quitting_keeps_typed_work),
        cmocka_unit_test(what_a_what_if_set_aside_is_kept),
        cmocka_unit_test(a_program_that_is_killed_leaves_a_draft),
        cmocka_unit_test(every_typed_line_outlasts_random_typing_stepping_and_quitting),
        cmocka_unit_test(a_timeout_that_was_sat_out_is_saved_as_a_wait),
    };
    return cmocka_run_group_tests(tests, shell_enter, shell_leave);
}
