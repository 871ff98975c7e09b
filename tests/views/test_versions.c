/* The player's v: one command beside another version's, and the way back. */
#include "views/viewer.h"

#include <stdlib.h>
#include <string.h>

#define FORTY "0123456789abcdefghij0123456789abcdefghij"

static const char *look_beside(Viewer *viewer) {
    press(viewer, 'v');
    return look(viewer);
}

TEST(it_opens_on_the_nearest_version_that_differs_and_goes_through_the_rest) {
    Viewer *const v = viewer_open("HSET h f v");
    look_at_end(v);
    assert_contains(look_beside(v), "differs: [6.2] 3.0");
    assert_contains(v->screen, "h starts as ziplist");
    assert_contains(v->screen, "h: hash as listpack");
    assert_contains(v->screen, "reply: (integer) 1                      reply: (integer) 1");
    unsigned seen = 0;
    for (size_t turn = 1; turn < profile_count(); turn++) {
        look_beside(v);
        for (size_t i = 0; i < profile_count(); i++) {
            seen |= strstr(v->screen, text_format("[%s]", profile_at(i)->name).s) ? 1U << i : 0;
        }
    }
    assert_int_equal(seen, 0x37); /* all but 7.2 */
    assert_contains(v->screen, "[6.2]");
    press(v, PRESS_RIGHT);
    press(v, PRESS_LEFT);
    assert_contains(look(v), "[6.2]");
    viewer_close(v);
}

static void assert_escape_returns(Viewer *v) {
    char *const before = strdup(look(v));
    assert_contains(look_beside(v), "Esc return");
    press(v, 'v');
    press(v, PRESS_TAB);
    look(v);
    press(v, PRESS_ESCAPE);
    assert_string_equal(look(v), before);
    free(before);
}

TEST(escape_returns_to_the_very_step_and_picture) {
    Viewer *const v = viewer_open("@repeat 4 SET k{i} v\nSET k5 v\nGET k1");
    look_at(v, EVENT_REHASH_START, 1);
    press(v, PRESS_TAB);
    assert_escape_returns(v);
    viewer_close(v);
}

TEST(it_is_one_key_at_the_sandboxs_empty_prompt) {
    Viewer *const v = viewer_open(NULL);
    type_text(v, "sv");
    assert_contains(look(v), "there has been none");
    type_text(v, "SET v v\n");
    assert_escape_returns(v);
    assert_int_equal(v->app.mode, MODE_PROMPT);
    viewer_close(v);
}

TEST(a_what_if_is_replayed_as_far_as_it_had_come) {
    Viewer *const v = viewer_open("SET n 1\nSET n 5\nSET n 9");
    look_at(v, EVENT_REPLY, 2);
    type_text(v, ":INCR n\n");
    assert_contains(look_beside(v), "reply: (integer) 6                      reply: (integer) 6");
    press(v, PRESS_ESCAPE);
    assert_contains(look(v), "WHAT IF");
    viewer_close(v);
}

TEST(only_the_latest_world_is_replayed_and_in_its_own_version) {
    Viewer *const v = viewer_open("SET n 5\n@profile 3.0\nINCR n\nUNLINK n");
    look_at(v, EVENT_REPLY, 2);
    assert_contains(look_beside(v), "Redis 3.0  ");
    assert_contains(v->screen, "reply: (integer) 1                      reply: (integer) 1");
    press(v, PRESS_ESCAPE);
    look_at_end(v);
    assert_contains(look_beside(v), "does not have UNLINK, which came in Redis 4.0");
    viewer_close(v);
}

TEST(both_sides_start_from_the_loaded_data) {
    Viewer *const v = viewer_open_loaded("OBJECT ENCODING queue");
    look_at_end(v);
    assert_contains(look_beside(v), "\"listpack\"");
    assert_contains(v->screen, "\"quicklist\"");
    viewer_close(v);
}

TEST(a_large_world_is_run_only_in_the_versions_that_are_looked_at) {
    Viewer *const v = viewer_open("@repeat 40000 SET k{i} v\nGET k1");
    look_at_end(v);
    assert_contains(look_beside(v), "[8.8]   not yet run: 7.0");
    viewer_close(v);
}

TEST(an_interrupted_replay_says_so) {
    static volatile sig_atomic_t interrupt = 0;
    Viewer *const v = viewer_open("SET ab " FORTY);
    v->app.preferences.interrupt = &interrupt;
    look_at_end(v);
    press(v, 'v');
    interrupt = 1;
    assert_contains(look_beside(v), "did not get as far as this command");
    press(v, PRESS_TAB);
    interrupt = 0;
    assert_contains(look_beside(v), "reply");
    viewer_close(v);
}

static void draw_every_version(Viewer *v) {
    static const int SIZES[][2] = {{80, 24}, {40, 12}, {133, 41}};
    for (size_t turn = 1; turn < profile_count(); turn++) {
        v->width = SIZES[turn % COUNT_OF(SIZES)][0];
        v->height = SIZES[turn % COUNT_OF(SIZES)][1];
        assert_contains(look_beside(v), "Redis");
        press(v, PRESS_TAB);
        look(v);
    }
    press(v, PRESS_ESCAPE);
}

TEST(the_commands_of_the_tours_can_be_seen_in_every_version) {
    Viewer *v = NULL;
    for (size_t tour = 0; (v = viewer_open_tour(tour)) != NULL; tour++) {
        const Timeline *const timeline = &v->app.current->timeline;
        for (size_t i = 0; i < timeline->count; i++) {
            if (input_acts(timeline->entries[i].input) && i % 3 == 0) {
                playback_go_to(v->app.current, timeline->entries[i].last_step);
                draw_every_version(v);
            }
        }
        viewer_close(v);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_opens_on_the_nearest_version_that_differs_and_goes_through_the_rest),
        cmocka_unit_test(escape_returns_to_the_very_step_and_picture),
        cmocka_unit_test(it_is_one_key_at_the_sandboxs_empty_prompt),
        cmocka_unit_test(a_what_if_is_replayed_as_far_as_it_had_come),
        cmocka_unit_test(only_the_latest_world_is_replayed_and_in_its_own_version),
        cmocka_unit_test(both_sides_start_from_the_loaded_data),
        cmocka_unit_test(a_large_world_is_run_only_in_the_versions_that_are_looked_at),
        cmocka_unit_test(an_interrupted_replay_says_so),
        cmocka_unit_test(the_commands_of_the_tours_can_be_seen_in_every_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
