/* The bitmap picture at 80x24. */
#include "views/viewer.h"

TEST(an_offset_picks_a_byte_and_a_bit_which_stay_marked_at_the_reply) {
    Viewer *const v = viewer_open("SETBIT b 10 1");
    assert_contains(look_at(v, EVENT_BITMAP_GROW, 1), "┌ +byte 0 ────────┐┌ +byte 1");
    assert_contains(look_at(v, EVENT_BITMAP_SET, 1), "10 / 8 = byte 1   10 % 8 = bit 2");
    assert_contains(look_at_end(v), "│ 0 0 0 0 0 0 0 0 │║ 0 0[1]0 0 0 0 0 ║");
    assert_int_equal(role_of(v, "[1]"), ROLE_CHANGED);
    viewer_close(v);
}

TEST(a_read_past_the_end_shows_a_byte_that_is_not_stored) {
    Viewer *const v = viewer_open("SET b a\nGETBIT b 9");
    const char *const screen = look_at(v, EVENT_BITMAP_GET, 1);
    assert_contains(screen, "┌ byte 0 ─────────┐╔ not stored");
    assert_contains(screen, "│ 0 1 1 0 0 0 0 1 │║  (0)");
    viewer_close(v);
}

TEST(a_count_and_a_search_underline_their_range) {
    Viewer *const v = viewer_open("SET b a\nBITCOUNT b 2 5 BIT\nBITPOS b 1 3 7 BIT");
    assert_contains(look_at(v, EVENT_BITMAP_COUNT, 1), "└─────▲══════─────┘");
    assert_contains(look_at(v, EVENT_BITMAP_FIND, 1), "└───────════════▲─┘");
    viewer_close(v);
}

TEST(a_huge_bitmap_shows_the_page_in_play) {
    Viewer *const v = viewer_open("SETBIT b 1000000 1");
    const char *const screen = look_at_end(v);
    assert_contains(screen, "╔ byte 125000");
    assert_contains(screen, "░█  bytes 124,992 to 125,000 of 125,001");
    viewer_close(v);
}

TEST(bitop_shows_the_old_value_of_a_destination_that_is_a_source) {
    Viewer *const v = viewer_open("MSET x ab y c\nBITOP AND x x y");
    const char *const screen = look_at(v, EVENT_BITMAP_COMBINE, 1);
    assert_contains(screen, "    x            01100001 01100010");
    assert_contains(screen, "AND   y            01100011 ········");
    assert_contains(screen, "    [x]          01100001 00000000");
    viewer_close(v);
}

TEST(a_bloom_filter_is_drawn_whole_or_says_what_is_left_out) {
    Viewer *v = viewer_open("BF.RESERVE f 0.1 20\n@repeat 21 BF.ADD f item{i}");
    assert_contains(look_at(v, EVENT_BLOOM_GROW, 1), "256 bits");
    assert_contains(v->screen, " 224  ");
    assert_lacks(v->screen, "not shown");
    viewer_close(v);
    v = viewer_open("BF.RESERVE f 0.01 1000\nBF.ADD f ann");
    assert_contains(look_at(v, EVENT_BLOOM_ADD, 1), "more bits are in rows not shown");
    viewer_close(v);
}

TEST(a_full_gauge_of_false_positives_is_a_hundred_percent) {
    Viewer *const v = viewer_open("BF.RESERVE f 0.1 20\n@repeat 20 BF.ADD f item{i}");
    assert_contains(look_at_end(v), "formula   ██░░░░░░░░░░░░░░░░░░░░░░ 10.22%");
    viewer_close(v);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_gauge_of_false_positives_is_a_hundred_percent),
        cmocka_unit_test(an_offset_picks_a_byte_and_a_bit_which_stay_marked_at_the_reply),
        cmocka_unit_test(a_read_past_the_end_shows_a_byte_that_is_not_stored),
        cmocka_unit_test(a_count_and_a_search_underline_their_range),
        cmocka_unit_test(a_huge_bitmap_shows_the_page_in_play),
        cmocka_unit_test(bitop_shows_the_old_value_of_a_destination_that_is_a_source),
        cmocka_unit_test(a_bloom_filter_is_drawn_whole_or_says_what_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
