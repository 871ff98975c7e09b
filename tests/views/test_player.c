/* The keys, the menu, and what-ifs. */
#include "views/viewer.h"

#include <stdlib.h>
#include <string.h>

static int count_stops(const char *script) {
    Viewer *const v = viewer_open(script);
    int stops = 0;
    for (; !playback_is_at_end(v->app.current); press(v, PRESS_RIGHT)) {
        stops++;
    }
    viewer_close(v);
    return stops;
}

TEST(routine_lookups_and_idle_ticks_are_not_stops) {
    assert_int_equal(count_stops("@quiet SET a 1 EX 3600\nGET a\nGET b\nTTL a\n@wait 1m"), 5);
    assert_int_equal(count_stops("@repeat 100 SET k{i} v"), 1);
    assert_int_equal(count_stops("@setup @repeat 600 SADD s {i}\n@setup @wait 1s\nPING"), 1);
}

TEST(a_conversion_inside_a_repeat_is_a_stop) {
    Viewer *const v = viewer_open("@repeat 600 SADD s {i}");
    press(v, ' ');
    assert_int_equal(current_kind(v), EVENT_ENCODING_LIMIT);
    press(v, PRESS_PAGE_DOWN);
    assert_int_equal(current_kind(v), EVENT_ENCODING_CONVERT);
    press(v, PRESS_RIGHT);
    assert_int_equal(current_kind(v), EVENT_REPEAT_END);
    viewer_close(v);
}

TEST(over_and_out_follow_the_nesting) {
    Viewer *const v = viewer_open("CONFIG SET zset-max-listpack-entries 0\nZADD z 1 a 2 b");
    look_at(v, EVENT_SKIPLIST_SEARCH, 2);
    press(v, 'o');
    assert_int_equal(current_kind(v), EVENT_SKIPLIST_DONE);
    look_at(v, EVENT_SKIPLIST_COMPARE, 1);
    press(v, 'u');
    assert_int_equal(current_kind(v), EVENT_SKIPLIST_DONE);
    press(v, 'u');
    assert_int_equal(current_kind(v), EVENT_REPLY);
    viewer_close(v);
}

TEST(down_up_home_end_and_jump) {
    Viewer *const v = viewer_open("SET a 1\nHSET h f v\nGET a");
    press(v, PRESS_DOWN);
    press(v, PRESS_DOWN);
    assert_contains(look(v), "> HSET h f v  → (integer) 1");
    press(v, PRESS_UP);
    assert_contains(look(v), "> SET a 1  → OK");
    press(v, PRESS_END);
    assert_contains(look(v), "> GET a  → \"1\"");
    type_text(v, "g2\n");
    assert_contains(look(v), " s  2/");
    type_text(v, "[g3\n");
    assert_contains(look(v), ", step 3");
    type_text(v, "g99999999999999999999999\n");
    assert_true(playback_is_at_end(v->app.current));
    press(v, PRESS_HOME);
    assert_contains(look(v), " 1/");
    viewer_close(v);
}

TEST(a_clicker_cannot_quit_or_lose_the_place) {
    Viewer *const v = viewer_open("SET a 1\nGET a");
    press(v, PRESS_PAGE_DOWN);
    char *const before = strdup(look(v));
    type_text(v, "\033.\033");
    press(v, PRESS_OTHER);
    assert_string_equal(look(v), before);
    assert_false(v->app.has_quit);
    press(v, 'q');
    assert_true(v->app.has_quit);
    free(before);
    viewer_close(v);
}

TEST(playing_ticks_faster_on_request_and_pauses_at_a_question) {
    Viewer *const v = viewer_open_lesson(&LESSONS[0], ENGLISH);
    assert_int_equal(app_delay_ms(&v->app), NO_TICK);
    press(v, 'p');
    const int usual_ms = app_delay_ms(&v->app);
    press(v, '+');
    assert_int_equal(app_delay_ms(&v->app), usual_ms / 2);
    while (app_delay_ms(&v->app) != NO_TICK) {
        app_tick(&v->app);
    }
    assert_contains(look(v), "What will INCR visits reply?");
    viewer_close(v);
}

TEST(a_what_if_is_stepped_through_and_left_behind) {
    Viewer *const v = viewer_open("MSET plum 1 nut 2 lime 3 olive 4 kiwi 5\nGET olive");
    press(v, PRESS_DOWN);
    char *const before = strdup(look(v));
    type_text(v, "：DEL plum\n");
    assert_contains(look(v), "WHAT IF");
    assert_contains(v->screen, "> DEL plum  → (integer) 1");
    assert_int_equal(current_kind(v), EVENT_REHASH_STEP);
    press(v, PRESS_END);
    assert_contains(look(v), "keyspace: 4 keys");
    type_text(v, "\033r");
    assert_string_equal(look(v), before);
    press(v, PRESS_END);
    assert_contains(look(v), "keyspace: 5 keys");
    free(before);
    viewer_close(v);
}

TEST(a_what_if_can_start_in_the_middle_of_a_wait) {
    Viewer *const v = viewer_open("SET a 1 PX 150\nSET b 1 PX 950\n@wait 2s");
    look_at(v, EVENT_CYCLE_END, 2);
    type_text(v, ":PTTL b\n");
    assert_contains(look(v), "→ (integer) 750");
    viewer_close(v);
}

TEST(tab_changes_the_picture_each_time_and_comes_round) {
    Viewer *const v = viewer_open("SET a text EX 5");
    assert_contains(look_at_end(v), "┌ keyspace");
    int pictures = 0;
    do {
        char *const before = strdup(v->screen);
        press(v, PRESS_TAB);
        assert_string_not_equal(strchr(strchr(look(v), '\n') + 1, '\n'),
                                strchr(strchr(before, '\n') + 1, '\n'));
        free(before);
    } while (++pictures < PICTURE_COUNT && strstr(v->screen, "┌ keyspace") == NULL);
    assert_in_range(pictures, 9, PICTURE_COUNT - 1);
    viewer_close(v);
}

TEST(the_menu_keeps_the_sandbox_and_the_place_in_a_lesson) {
    Viewer *const v = viewer_open(NULL);
    assert_contains(look(v), "A tour of the controls");
    type_text(v, "sSET kept 1\n\033m3\n   ");
    const int64_t step = v->app.current->step;
    type_text(v, "ms");
    assert_contains(look(v), "[kept]");
    type_text(v, "\033m3\n");
    assert_int_equal(v->app.current->step, step);
    press(v, 'l');
    assert_int_equal(v->app.current->step, step);
    assert_contains(look(v), "渐进式 rehash");
    press(v, PRESS_END);
    press(v, 'n');
    assert_contains(look(v), "SCAN 的游标");
    viewer_close(v);
}

TEST(help_covers_the_screen_until_a_key_is_pressed) {
    Viewer *const v = viewer_open("SET a 1");
    press(v, '?');
    assert_contains(look(v), "step over, step out");
    assert_lacks(v->screen, "…");
    press(v, PRESS_RIGHT);
    assert_lacks(look(v), "step over");
    assert_int_equal(v->app.current->step, 1);
    viewer_close(v);
}

TEST(a_note_of_any_length_leaves_the_panes_inside_the_screen) {
    char lesson[6000] = "";
    for (size_t length = 0; length < 5000; length += 100) {
        memset(lesson + length, 'w', 99);
        lesson[length + 99] = ' ';
        const Lesson own = {"long", 0, {(const unsigned char *)lesson, NULL}};
        Viewer *const v = viewer_open_lesson(&own, ENGLISH);
        v->width = 123;
        v->height = 36;
        assert_contains(look(v), " s  1/");
        viewer_close(v);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routine_lookups_and_idle_ticks_are_not_stops),
        cmocka_unit_test(a_conversion_inside_a_repeat_is_a_stop),
        cmocka_unit_test(over_and_out_follow_the_nesting),
        cmocka_unit_test(down_up_home_end_and_jump),
        cmocka_unit_test(a_clicker_cannot_quit_or_lose_the_place),
        cmocka_unit_test(playing_ticks_faster_on_request_and_pauses_at_a_question),
        cmocka_unit_test(a_what_if_is_stepped_through_and_left_behind),
        cmocka_unit_test(a_what_if_can_start_in_the_middle_of_a_wait),
        cmocka_unit_test(tab_changes_the_picture_each_time_and_comes_round),
        cmocka_unit_test(the_menu_keeps_the_sandbox_and_the_place_in_a_lesson),
        cmocka_unit_test(help_covers_the_screen_until_a_key_is_pressed),
        cmocka_unit_test(a_note_of_any_length_leaves_the_panes_inside_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
