/* The closer looks at a value: an SDS, an intset, a sorted set's two halves, and memory. */
#include "views/viewer.h"

TEST(an_sds_shows_its_spare_room_and_its_growth) {
    Viewer *const v = viewer_open("APPEND log hello\nAPPEND log \" world\"\nAPPEND log !");
    assert_contains(look_at(v, EVENT_STRING_WRITE, 1), "before  [█████]");
    assert_contains(v->screen, "now     [█████▓▓▓▓▓▓░░░░░░░░░░░░░░░░░]");
    assert_contains(look_at(v, EVENT_STRING_WRITE, 2), "it fits");
    assert_contains(look_at_end(v), "12 used + 16 spare = 28");
    viewer_close(v);
}

TEST(a_binary_search_shows_what_is_left) {
    Viewer *const v = viewer_open("@repeat 500 SADD s {i}0\nSISMEMBER s 1230");
    assert_contains(look_at(v, EVENT_INTSET_PROBE, 3), "1230 > 620 ▶");
    assert_contains(v->screen, "║ 620║");
    assert_contains(v->screen, "124 of 500");
    viewer_close(v);
}

TEST(widening_shows_both_widths) {
    Viewer *const v = viewer_open("SADD s 2 3 70000");
    assert_contains(look_at(v, EVENT_INTSET_WIDEN, 1), "│02 00││03 00│");
    assert_contains(v->screen, "║02 00 00 00║║03 00 00 00║");
    viewer_close(v);
}

TEST(a_score_is_found_in_the_dict_above_the_skiplist) {
    Viewer *const v = viewer_open("@repeat 200 ZADD z {i} p{i}\nZSCORE z p77");
    press(v, PRESS_END);
    press(v, PRESS_LEFT);
    assert_contains(look(v), "(p77)77");
    assert_contains(v->screen, " (p77) ");
    assert_contains(v->screen, "skiplist: from a score");
    viewer_close(v);
}

TEST(the_memory_curve_keeps_the_exact_jump_and_no_way_back) {
    Viewer *const v = viewer_open("@show memory\n@repeat 3000 SADD s {i}\n@repeat 2990 SREM s {i}");
    assert_contains(look_at_end(v), "intset, 512 members: 1296 bytes, or 2.5 each");
    assert_contains(v->screen, "hashtable, 513 members");
    assert_contains(v->screen, "hashtable, 10 members");
    assert_contains(v->screen, "3000 members");
    viewer_close(v);
}

TEST(digits_that_stay_text_are_explained_by_how_they_would_print) {
    Viewer *const v = viewer_open("SET a 007\nSET b +7\nSET c 0x7");
    assert_contains(look_at(v, EVENT_ENCODING_CHOOSE, 1), "would not print back the same");
    assert_contains(look_at(v, EVENT_ENCODING_CHOOSE, 2), "would not print back the same");
    assert_contains(look_at(v, EVENT_ENCODING_CHOOSE, 3), "within the limit of 44");
    viewer_close(v);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_sds_shows_its_spare_room_and_its_growth),
        cmocka_unit_test(a_binary_search_shows_what_is_left),
        cmocka_unit_test(widening_shows_both_widths),
        cmocka_unit_test(a_score_is_found_in_the_dict_above_the_skiplist),
        cmocka_unit_test(the_memory_curve_keeps_the_exact_jump_and_no_way_back),
        cmocka_unit_test(digits_that_stay_text_are_explained_by_how_they_would_print),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
