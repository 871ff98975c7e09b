/* The tables of Redis 8.8 and Valkey on the screen: that picture and sentence tell the same story.
 */
#include "views/viewer.h"

#define FRUIT "MSET plum 1 nut 2 lime 3 olive 4 kiwi 5 apple 6 rye 7 leek 8"
#define WITH_A_CHILD "@profile valkey-9.1\n" FRUIT " peach 9 mango 10 fig 11 pear 12 oat 13\n"

static const char *look_at_last(Viewer *v, EventKind kind) {
    Playback *const playback = v->app.current;
    playback_go_to(playback, timeline_steps(&playback->timeline));
    while (current_kind(v) != kind) {
        playback_go_to(playback, playback->step - 1);
    }
    return look(v);
}

TEST(a_lookup_follows_only_the_pointer_whose_tag_matches) {
    Viewer *const v = viewer_open(WITH_A_CHILD "GET fig");
    assert_contains(look_at_last(v, EVENT_DICT_FIND), "2  → bucket → fig ");
    assert_contains(v->screen, "(fig)");
    assert_contains(v->screen, "→ entry → fig");
    viewer_close(v);
}

TEST(a_false_match_costs_a_pointer) {
    Viewer *const v = viewer_open(WITH_A_CHILD "GET kale");
    assert_contains(look_at_last(v, EVENT_DICT_FIND), "3  → bucket → child → oat ");
    assert_contains(v->screen, "(oat)");
    assert_contains(v->screen, "A false match");
    viewer_close(v);
}

TEST(a_long_chain_is_shown_where_the_key_is) {
    Viewer *const v =
        viewer_open("@profile valkey-9.1\nSET k0 v\nBGSAVE\n@repeat 30 SET k{i} v\nGET k30");
    assert_contains(look_at_last(v, EVENT_DICT_FIND), "(k30)");
    assert_contains(v->screen, "child 4");
    assert_contains(look_at_last(v, EVENT_GROW_DEFER), "child buckets");
    viewer_close(v);
}

TEST(a_step_in_a_large_table_shows_both_heirs_of_the_bucket) {
    Viewer *const v = viewer_open("@profile valkey-9.1\n@repeat 449 SET k{i} v\n@repeat 6 GET k1");
    assert_contains(look_at_last(v, EVENT_REHASH_STEP), "  5 ═══ just emptied");
    assert_contains(v->screen, "  5 │");
    assert_contains(v->screen, " 69 │");
    viewer_close(v);
}

TEST(a_shrink_that_turns_back_says_so) {
    Viewer *const v = viewer_open("@profile valkey-9.1\n@repeat 3585 ZADD z {i} m{i}\n"
                                  "@repeat 512 ZSCORE z m1\nZREMRANGEBYRANK z 5 -1\n"
                                  "@repeat 31 ZADD z 0 n{i}");
    assert_contains(look_at_last(v, EVENT_REHASH_START), "change places");
    assert_contains(v->screen, "growing from 1 to 1024");
    viewer_close(v);
}

TEST(in_8_8_a_step_says_whose_bucket_it_moves) {
    Viewer *const v = viewer_open("@profile 8.8\n" FRUIT " peach 9\nGET olive\nDEL kiwi");
    assert_contains(look_at_last(v, EVENT_REHASH_STEP), "DEL takes the next bucket");
    assert_contains(look_at_last(v, EVENT_DICT_FIND), "= (olive)");
    playback_go_to(v->app.current, v->app.current->step - 1);
    assert_contains(look(v), "The lookup must read old bucket");
    viewer_close(v);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lookup_follows_only_the_pointer_whose_tag_matches),
        cmocka_unit_test(a_false_match_costs_a_pointer),
        cmocka_unit_test(a_long_chain_is_shown_where_the_key_is),
        cmocka_unit_test(a_step_in_a_large_table_shows_both_heirs_of_the_bucket),
        cmocka_unit_test(a_shrink_that_turns_back_says_so),
        cmocka_unit_test(in_8_8_a_step_says_whose_bucket_it_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
