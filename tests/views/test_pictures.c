/* Each picture at 80x24: that it draws the structure, marks the change, and gives the reason. */
#include "views/viewer.h"

TEST(the_keyspace_shows_chains_encodings_and_dead_keys) {
    Viewer *const v =
        viewer_open("SET name ann\nSET code 4821 PX 20\nSET token xyz PX 90\n@wait 50ms");
    const char *const screen = look_at_end(v);
    assert_contains(screen, "keyspace: 3 keys, 2 with a deadline");
    assert_contains(screen, "0 ┬▶ token ───────▶ string embstr     \"xyz\"           in 40 ms");
    assert_contains(screen, "  └▶ code ────────▶ string int        4821            × dead 30 ms");
    assert_int_equal(role_of(v, "code ─"), ROLE_DEAD);
    viewer_close(v);
}

TEST(a_large_keyspace_shows_the_key_in_play_and_counts_the_rest) {
    Viewer *const v = viewer_open("@repeat 300 SET key:{i} x\n@wait 1s\nGET key:177");
    const char *const screen = look_at_end(v);
    assert_contains(screen, "(key:177)");
    assert_contains(screen, "more keys");
    viewer_close(v);
}

TEST(a_rehash_step_shows_both_tables_and_the_deciding_bits) {
    Viewer *const v = viewer_open("MSET plum 1 nut 2 lime 3 olive 4 kiwi 5\nGET olive\nGET kiwi");
    const char *screen = look_at(v, EVENT_REHASH_STEP, 2);
    assert_contains(screen, "growing from 4 to 8 buckets");
    assert_contains(screen, "1 · ════════ just emptied ═════════▶   1 → [plum]");
    assert_contains(screen, "▶ 2 → olive");
    assert_contains(screen, "5 → [nut] → kiwi");
    assert_contains(screen, "old: 01 → bucket 1   new: 101 → bucket 5");
    assert_contains(screen, "GET does one piece of the move: bucket 1, 2 keys");
    assert_int_equal(role_of(v, "[nut]"), ROLE_CHANGED);
    press(v, PRESS_RIGHT);
    screen = look(v);
    assert_contains(screen, "1 · (no kiwi)");
    assert_contains(screen, "5 → nut → (kiwi)");
    viewer_close(v);
}

TEST(a_listpack_shows_its_real_bytes) {
    Viewer *const v = viewer_open("HSET h a 1");
    const char *const screen = look_at(v, EVENT_PACK_INSERT, 1);
    assert_contains(screen, "│0c 00 00 00│02 00  │║81   │61│02║║01   │01║│ff │");
    assert_contains(screen, "│12 bytes   │count 2│║len 1│a │←2║║int 1│←1║│end│");
    viewer_close(v);
}

TEST(an_intset_shows_its_width) {
    Viewer *const v = viewer_open("SADD s 1 70000");
    const char *const screen = look_at_end(v);
    assert_contains(screen, "4 bytes each");
    assert_contains(screen, "│01 00 00 00│║70 11 01 00║");
    viewer_close(v);
}

TEST(a_string_shows_one_allocation_or_two) {
    Viewer *const v = viewer_open("SET city paris\nAPPEND city !");
    assert_contains(look_at(v, EVENT_ENCODING_CHOOSE, 1), "─ 32 bytes ─");
    const char *const screen = look_at(v, EVENT_ENCODING_CONVERT, 1);
    assert_contains(screen, "city: embstr → raw");
    assert_contains(look_at_end(v), "70 61 72 69 73 21");
    viewer_close(v);
}

TEST(a_conversion_shows_the_limit_and_both_sizes) {
    Viewer *const v = viewer_open("@repeat 513 SADD ids {i}");
    const char *const screen = look_at(v, EVENT_ENCODING_CONVERT, 1);
    assert_contains(screen, "▼ 513 members, over the limit of 512");
    assert_contains(screen, "intset     ███ 1296 bytes (modelled)");
    assert_contains(screen, "█ 14,272 bytes (modelled)");
    viewer_close(v);
}

TEST(a_skiplist_shows_the_path_and_the_sum_of_spans) {
    Viewer *const v = viewer_open("CONFIG SET zset-max-listpack-entries 0\n@levels 1 2 1 3\nZADD b "
                                  "10 ann 20 bob 30 cy 40 dee\nZRANK b cy\nZADD b 35 eve");
    const char *const screen = look_at(v, EVENT_SKIPLIST_DONE, 5);
    assert_contains(screen, "L2   ●═════2════════════════▶●");
    assert_contains(screen, "●═════1════▶◉");
    assert_contains(screen, "spans crossed: 2 + 1 = 3");
    assert_contains(look_at(v, EVENT_SKIPLIST_ROLL, 1), "[roll 0.");
    assert_contains(look_at(v, EVENT_SKIPLIST_LINK, 8), "[1]");
    viewer_close(v);
}

TEST(a_long_search_always_shows_the_node_it_compares) {
    Viewer *const v = viewer_open("@repeat 999 ZADD z {i} p{i}\nZRANK z p700");
    Playback *const playback = v->app.current;
    playback_go_to(playback, INT64_MAX);
    int compared = 0;
    for (; current_kind(v) != EVENT_SKIPLIST_SEARCH; press(v, '[')) {
        if (current_kind(v) == EVENT_SKIPLIST_COMPARE) {
            assert_contains(look(v), "◉─");
            assert_contains(v->screen, compared++ == 0 ? "<p700>" : "(p");
        }
    }
    assert_true(compared > 5);
    viewer_close(v);
}

TEST(the_sweep_shows_its_cursor_its_share_and_its_verdict) {
    Viewer *const v = viewer_open(
        "@repeat 36 SET user:{i} x EX 3600\n@repeat 24 SET code:{i} x PX 20\n@wait 100ms");
    const char *const screen = look_at(v, EVENT_EXPIRE_REPEAT, 1);
    assert_contains(screen, "▼ cursor");
    assert_contains(screen, "round 1: 20 seen, 8 dead = 40%");
    assert_contains(screen, "x dead, still held: 16");
    assert_contains(screen, "[over 10%, so it goes round again]");
    assert_contains(look_at(v, EVENT_CYCLE_END, 1), "[not over 10%, so it stops]");
    viewer_close(v);
}

#define DEADLINES "SET ann x PX 1250\nSET bob x PX 2430\nSET cy x PX 640\n"

TEST(the_heap_is_a_tree_over_an_array) {
    Viewer *const v = viewer_open("@show heap\n" DEADLINES);
    const char *const screen = look_at(v, EVENT_HEAP_SWAP, 1);
    assert_contains(screen, "min-heap (not in Redis): 3 timers");
    assert_contains(screen, "│[0.64]│2.43│(1.25)│");
    assert_contains(look_at_end(v), "asleep for 640 ms, until 0.64 s");
    viewer_close(v);
}

TEST(the_wheel_shows_its_hand_and_laps) {
    Viewer *const v = viewer_open("@show wheel\n" DEADLINES "@wait 1s");
    const char *const screen = look_at(v, EVENT_WHEEL_LAP, 1);
    assert_contains(screen, "slot 1 ◀ hand");
    assert_contains(screen, "[bob]     2.43 s 2 laps");
    viewer_close(v);
}

TEST(tiered_wheels_move_a_timer_down) {
    Viewer *const v = viewer_open("@show tiered\n" DEADLINES "@wait 1s");
    const char *const screen = look_at(v, EVENT_TIERED_DESCEND, 1);
    assert_contains(screen, "read 0 1 0, which is 1 s");
    assert_contains(screen, "ann fires at 0 1 3");
    assert_int_equal(role_of(v, "[ann]"), ROLE_CHANGED);
    viewer_close(v);
}

TEST(the_race_scores_all_four) {
    Viewer *const v = viewer_open("@show race\n" DEADLINES "@wait 690ms\n@wait 20ms");
    assert_contains(look_at(v, EVENT_WAIT_END, 1),
                    "dead, still held                   1            0            1            1");
    assert_contains(look_at_end(v),
                    "worst lateness                 60 ms         0 ms        60 ms        60 ms");
    viewer_close(v);
}

TEST(the_client_picture_gives_nothing_away) {
    Viewer *const v = viewer_open("@show client\nSET a 1 PX 5\n@wait 10ms\nDBSIZE");
    v->width = 140;
    v->height = 40;
    assert_contains(look_at_end(v), "(integer) 1");
    assert_lacks(v->screen, "ead");
    viewer_close(v);
}

TEST(a_large_window_adds_panes) {
    Viewer *const v = viewer_open("SET a 1\nHSET h f v");
    assert_lacks(look_at_end(v), "what the client sees");
    v->width = 130;
    v->height = 36;
    assert_contains(look(v), "what the client sees");
    assert_contains(v->screen, "2 keys");
    assert_contains(v->screen, "the steps before");
    viewer_close(v);
}

TEST(control_bytes_are_drawn_escaped) {
    Viewer *const v = viewer_open("SET \"\\x1b[2J\" \"\\xff\\n\"");
    assert_contains(look_at_end(v), "[\\x1b[2J]");
    assert_lacks(v->screen, "\x1b");
    viewer_close(v);
}

TEST(the_race_shows_the_rivals_that_suit_it_or_that_are_asked_for) {
    Viewer *const v =
        viewer_open("@profile 8.8\n@show race\nHSETEX h PX 50 FIELDS 1 f v\n@wait 70ms\n"
                    "@show race h windows heap\nPING");
    assert_contains(look_at(v, EVENT_WAIT_END, 1), "hidden: 1 sweep           2 ebuckets");
    assert_contains(v->screen, "dead, still held                   1            0            1");
    type_text(v, "1");
    assert_contains(look(v), "hidden: 4 wheel");
    type_text(v, "1235");
    assert_contains(look(v), "tiered wheels");
    assert_lacks(v->screen, "min-heap");
    assert_contains(look_at_end(v), "hidden: 1 sweep 4 wheel 5 tiered");
    viewer_close(v);
}

TEST(a_count_marks_the_ends_of_its_range) {
    Viewer *const v = viewer_open("CONFIG SET zset-max-listpack-entries 0\n"
                                  "ZADD z 10 ann 20 bob 30 cy 40 dee 50 eve\nZCOUNT z (10 45");
    assert_contains(look_at_end(v), "(bob) is number 2, (dee) is number 4");
    assert_contains(v->screen, "  (bob)  ");
    assert_contains(v->screen, "  (dee)  ");
    viewer_close(v);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_count_marks_the_ends_of_its_range),
        cmocka_unit_test(the_keyspace_shows_chains_encodings_and_dead_keys),
        cmocka_unit_test(a_large_keyspace_shows_the_key_in_play_and_counts_the_rest),
        cmocka_unit_test(a_rehash_step_shows_both_tables_and_the_deciding_bits),
        cmocka_unit_test(a_listpack_shows_its_real_bytes),
        cmocka_unit_test(an_intset_shows_its_width),
        cmocka_unit_test(a_string_shows_one_allocation_or_two),
        cmocka_unit_test(a_conversion_shows_the_limit_and_both_sizes),
        cmocka_unit_test(a_skiplist_shows_the_path_and_the_sum_of_spans),
        cmocka_unit_test(a_long_search_always_shows_the_node_it_compares),
        cmocka_unit_test(the_sweep_shows_its_cursor_its_share_and_its_verdict),
        cmocka_unit_test(the_heap_is_a_tree_over_an_array),
        cmocka_unit_test(the_wheel_shows_its_hand_and_laps),
        cmocka_unit_test(tiered_wheels_move_a_timer_down),
        cmocka_unit_test(the_race_scores_all_four),
        cmocka_unit_test(the_client_picture_gives_nothing_away),
        cmocka_unit_test(a_large_window_adds_panes),
        cmocka_unit_test(control_bytes_are_drawn_escaped),
        cmocka_unit_test(the_race_shows_the_rivals_that_suit_it_or_that_are_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
