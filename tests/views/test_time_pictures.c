/* The pictures of time, clients and persistence: what they mark, and how they use their room. */
#include "views/viewer.h"

#include <string.h>

#define TWO_AT_ONCE "@show loop\n@together\n@client ann 1ms\nINCR n\n@client bob 1ms\nINCR n\n@end"
#define FULL                                                                                       \
    "@repeat 16 SET k{i} v\n@wait 2s\nCONFIG SET maxmemory-policy allkeys-lru\n@show eviction\n"   \
    "CONFIG SET maxmemory 1000900"

static Viewer *open_large(const char *script) {
    Viewer *const v = viewer_open(script);
    v->width = 200;
    v->height = 50;
    return v;
}

/* The column of the first running block in the row that starts with this name. */
static int column_of_run(const char *screen, const char *name) {
    const char *const row = strstr(screen, name);
    assert_non_null(row);
    const char *const block = strstr(row, "█");
    assert_non_null(block);
    return text_width(text_format("%.*s", (int)(block - row), row).s);
}

TEST(commands_that_arrive_together_run_in_different_columns) {
    Viewer *const v = viewer_open(TWO_AT_ONCE);
    const char *const screen = look_at_end(v);
    assert_true(column_of_run(screen, "│ ann ") < column_of_run(screen, "│ bob "));
    assert_contains(screen, "░ waiting");
    assert_lacks(screen, "blocked");
    assert_lacks(screen, "magnified");
    viewer_close(v);
}

TEST(a_large_window_magnifies_the_latest_commands) {
    Viewer *const v = open_large(TWO_AT_ONCE);
    const char *const screen = look_at_end(v);
    assert_contains(screen, "magnified");
    assert_contains(screen, "r read");
    assert_contains(screen, "w write");
    viewer_close(v);
}

TEST(the_sweep_explains_its_marks_and_keeps_its_limit_until_it_has_decided) {
    Viewer *const v = viewer_open("@show sweep\n@repeat 30 SET a{i} x EX 99\n"
                                  "@repeat 30 SET b{i} x PX 20\n@wait 150ms");
    assert_contains(look_at(v, EVENT_EXPIRE_DELETE, 1), "X this step's key");
    assert_lacks(look_at(v, EVENT_EXPIRE_ROUND, 1), "means another round");
    assert_contains(look_at(v, EVENT_EXPIRE_REPEAT, 1), "means another round");
    viewer_close(v);
}

TEST(a_large_sweep_names_its_keys) {
    Viewer *const v = open_large("@show sweep\n@repeat 60 SET u:{i} x EX 99");
    assert_contains(look_at_end(v), "u:17");
    viewer_close(v);
}

TEST(keys_that_are_equally_idle_share_a_place) {
    Viewer *const v = open_large(FULL);
    const char *const screen = look_at(v, EVENT_EVICT_SAMPLE, 1);
    assert_contains(screen, " 1 k1 ");
    assert_contains(screen, " 1 k9 ");
    assert_contains(screen, "▲ is in the pool");
    viewer_close(v);
}

TEST(pages_are_numbered_and_the_legend_waits_for_a_copy) {
    Viewer *const v = viewer_open("DEBUG POPULATE 31 key 1300\nBGSAVE\nSET key:1 x");
    const char *const screen = look_at(v, EVENT_FORK, 1);
    assert_contains(screen, "page      0   1   2");
    assert_lacks(screen, "the parent's copy");
    assert_contains(look_at(v, EVENT_PAGE_COPY, 1), "█ the parent's copy");
    viewer_close(v);
}

TEST(writes_lost_in_a_crash_make_way_for_later_ones) {
    Viewer *const v = viewer_open("@show disk\nSET a 1\n@crash\nSET b 2");
    assert_contains(look_at(v, EVENT_RESTART, 1), "× SET a 1");
    assert_lacks(look_at_end(v), "SET a 1");
    viewer_close(v);
}

TEST(a_marked_timer_stays_inside_its_slot) {
    Viewer *const v = viewer_open("@show tiered\nSET bob x PX 250");
    assert_contains(look_at(v, EVENT_TIMER_ADD, 3), "│[bob]│");
    viewer_close(v);
}

TEST(a_title_too_long_for_half_a_screen_goes_on_inside_the_frame) {
    Viewer *const v = viewer_open("@show sweep\nSET k v EX 10");
    look_at_end(v);
    press(v, 'v');
    for (int turn = 0; turn < PICTURE_COUNT && strstr(look(v), "sweep order") == NULL; turn++) {
        press(v, PRESS_TAB);
    }
    assert_contains(look(v), "│ key in 4 buckets");
    viewer_close(v);
}

TEST(the_caches_bars_count_the_same_second_as_its_rate) {
    /* A burst of 300 ms is under 1000 queries in any second, though 2000 a second while it lasts.
     */
    Viewer *const v = viewer_open("@show cache\n@traffic keys=1 latency=300ms\n@wait 1s");
    const char *const screen = look_at_end(v);
    const char *const top = strstr(screen, "2000 ┤");
    assert_non_null(top);
    assert_lacks(text_format("%.*s", (int)strcspn(top, "\n"), top).s, "█");
    assert_contains(screen, "█");
    viewer_close(v);
}

TEST(wheels_of_any_shape_show_the_slot_in_play) {
    Viewer *v = viewer_open("@timers slots=256 levels=6\n@show wheel\nSET bob x PX 20000");
    assert_contains(look_at(v, EVENT_TIMER_ADD, 2), "slots 200 to 207 of 256");
    assert_contains(v->screen, "[bob]");
    viewer_close(v);
    v = viewer_open("@timers slots=2 levels=1\n@show tiered\nSET bob x PX 100");
    assert_contains(look_at(v, EVENT_TIMER_ADD, 3), "1 wheel of 2 slots");
    assert_contains(v->screen, "[bob]");
    viewer_close(v);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_that_arrive_together_run_in_different_columns),
        cmocka_unit_test(a_large_window_magnifies_the_latest_commands),
        cmocka_unit_test(the_sweep_explains_its_marks_and_keeps_its_limit_until_it_has_decided),
        cmocka_unit_test(a_large_sweep_names_its_keys),
        cmocka_unit_test(keys_that_are_equally_idle_share_a_place),
        cmocka_unit_test(pages_are_numbered_and_the_legend_waits_for_a_copy),
        cmocka_unit_test(writes_lost_in_a_crash_make_way_for_later_ones),
        cmocka_unit_test(a_marked_timer_stays_inside_its_slot),
        cmocka_unit_test(a_title_too_long_for_half_a_screen_goes_on_inside_the_frame),
        cmocka_unit_test(the_caches_bars_count_the_same_second_as_its_rate),
        cmocka_unit_test(wheels_of_any_shape_show_the_slot_in_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
