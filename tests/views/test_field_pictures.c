/* The fields picture, the bytes of a listpackex, and their sentences, at 80x24. */
#include "views/viewer.h"

#include <string.h>

#define REDIS "@profile 8.8\n"
#define VALKEY "@profile valkey-9.1\n"
#define ONE_DEAD                                                                                   \
    "HSET h jam 1 tea 2 oil 3\nHEXPIRE h 60 FIELDS 1 oil\nHPEXPIRE h 20 FIELDS 1 tea\n"            \
    "@wait 50ms\n"

static void assert_before(const char *screen, const char *first, const char *second) {
    assert_contains(screen, first);
    assert_contains(strstr(screen, first), second);
}

TEST(fields_stand_in_order_of_deadline_and_a_dead_one_looks_dead) {
    Viewer *const v = viewer_open(REDIS ONE_DEAD "HLEN h");
    const char *const screen = look_at_end(v);
    assert_before(screen, "x tea", "x┆");
    assert_before(screen, "dead for 30 ms", "in 59.95 s");
    assert_before(screen, "in 59.95 s", "▶ no deadline");
    assert_before(screen, "filed at", "due 30 ms ago");
    assert_int_equal(role_of(v, "tea"), ROLE_DEAD);
    viewer_close(v);
}

TEST(a_read_frees_in_redis_and_only_hides_in_valkey) {
    Viewer *v = viewer_open(REDIS ONE_DEAD "HGET h tea");
    assert_before(look_at(v, EVENT_FIELD_EXPIRE, 1), "[×tea]", "lazy expiry");
    assert_lacks(look_at_end(v), "dead for");
    viewer_close(v);
    v = viewer_open(VALKEY ONE_DEAD "HGET h tea");
    assert_before(look_at(v, EVENT_FIELD_HIDE, 1), "x(tea)", "In Valkey no read");
    assert_before(look_at_end(v), "dead for 30 ms", "lists the hash with no time");
    viewer_close(v);
}

TEST(a_field_written_over_a_dead_one_is_not_shown_as_leaving) {
    Viewer *const v = viewer_open(VALKEY ONE_DEAD "HSET h tea 5");
    assert_contains(look_at(v, EVENT_FIELD_EXPIRE, 1), "writes over it");
    assert_lacks(look_at_end(v), "[×");
    viewer_close(v);
}

TEST(valkey_promises_a_wait_for_the_sweep_only_where_the_field_will_stay) {
    Viewer *const v = viewer_open(VALKEY ONE_DEAD "HDEL h tea\nHINCRBY h tea 1");
    assert_contains(look_at(v, EVENT_FIELD_HIDE, 1), "cannot be revived");
    assert_contains(look_at(v, EVENT_FIELD_HIDE, 2), "goes on as if");
    viewer_close(v);
}

TEST(a_cleared_deadline_says_why) {
    static const char *const CASES[][2] = {{"HPERSIST h FIELDS 1 oil", "oil had 59.95 s left."},
                                           {"HSET h oil 5", "drops its deadline"},
                                           {"HSET h tea 5", "does not check before a write"},
                                           {"HDEL h tea", "does not check before a deletion"},
                                           {"HEXPIRE h 0 FIELDS 1 oil", "not in the future"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Viewer *const v = viewer_open(text_format(REDIS ONE_DEAD "%s", CASES[i][0]).s);
        assert_contains(look_at(v, EVENT_FIELD_DEADLINE_CLEAR, 1), CASES[i][1]);
        viewer_close(v);
    }
}

TEST(a_stale_filing_is_drawn_and_explains_the_late_sweep) {
    Viewer *const v =
        viewer_open(REDIS "HSETEX h EX 3 FIELDS 2 a 1 b 2\nHPEXPIRE h 500 FIELDS 1 b\n@wait 4s");
    assert_before(look_at(v, EVENT_HASH_STAY, 1), "due in 3 s", "filed 2.5 s after its earliest");
    assert_contains(look_at(v, EVENT_FIELD_EXPIRE, 1), "frees b only now, dead for 2.6 s");
    assert_contains(look_at(v, EVENT_FIELD_EXPIRE, 2), "last field");
    viewer_close(v);
}

TEST(a_large_hash_shows_its_front_the_field_in_play_and_counts_the_rest) {
    Viewer *const v = viewer_open(REDIS "@repeat 600 HSETEX h EX {i} FIELDS 1 f{i} v\n"
                                        "@repeat 5 HSET h g{i} v\nHGET h f400");
    const char *const screen = look_at_end(v);
    assert_before(screen, "ebuckets", " f1 ");
    assert_before(screen, " f5 ", "… 594 more with deadlines");
    assert_before(screen, "(f400)", "… 4 more with no deadline");
    viewer_close(v);
}

#define MANY_HASHES                                                                                \
    "@repeat 200 HSETEX live{i} EX {i}0 FIELDS 1 f v\n"                                            \
    "@repeat 3 HSETEX dead{i} PX 10 FIELDS 1 f v\n@wait 100ms"

TEST(redis_takes_from_the_front_of_a_queue) {
    Viewer *const v = viewer_open(REDIS MANY_HASHES);
    const char *const screen = look_at(v, EVENT_FIELD_TURN, 1);
    assert_before(screen, "▲▲▲ [taken from the front: 3 hashes", "(live1)");
    assert_before(screen, "live9", "… 191 more");
    viewer_close(v);
}

static size_t count_between(const char *from, const char *to, char wanted) {
    size_t count = 0;
    for (; from < to; from++) {
        count += *from == wanted ? 1 : 0;
    }
    return count;
}

TEST(valkeys_round_marks_the_buckets_that_it_covered) {
    Viewer *const v = viewer_open(VALKEY "@repeat 200 HSETEX k{i} EX 60 FIELDS 1 f v\n@wait 200ms");
    const char *const screen = look_at(v, EVENT_FIELD_ROUND, 2);
    const char *const tally = strstr(screen, "║ this round");
    assert_non_null(tally);
    size_t covered = 0;
    for (const char *at = strstr(screen, "║"); at < tally; at = strstr(at + 1, "║")) {
        covered += strspn(at + strlen("║ "), "o");
    }
    assert_contains(tally, text_format("%zu seen", covered).s);
    assert_int_equal(count_between(strstr(screen, "┐"), tally, 'o'), 200);
    viewer_close(v);
}

TEST(a_listpackex_shows_real_bytes_and_reads_its_deadlines) {
    Viewer *const v = viewer_open(REDIS "@show bytes\n" ONE_DEAD);
    const char *const screen = look_at_end(v);
    assert_contains(screen, "│ 83 74 65 61 04    │ 02 01          │ f4 14 a8 da 76 9b 01 00 00 09");
    assert_contains(screen, "│ tea               │ 2              │ dead for 30 ms");
    assert_before(screen, "│ 00 01 ", "no deadline");
    viewer_close(v);
}

TEST(a_move_is_two_stops_and_an_arrow) {
    Viewer *const v = viewer_open(REDIS "@show bytes\n" ONE_DEAD "HEXPIRE h 90 FIELDS 1 tea");
    assert_before(look_at(v, EVENT_TRIPLE_LIFT, 3), "║ (tea)", "now number 1");
    press(v, PRESS_RIGHT);
    assert_int_equal(current_kind(v), EVENT_TRIPLE_MOVE);
    assert_before(look(v), "└───▶ ║ [tea]", "from number 1 to number 2");
    press(v, PRESS_RIGHT);
    assert_contains(look(v), "tea had been dead for 30 ms");
    viewer_close(v);
}

TEST(a_long_listpackex_shows_the_triple_in_play) {
    Viewer *const v =
        viewer_open(REDIS "@show bytes\n@repeat 40 HSETEX h EX {i} FIELDS 1 f{i} v\nHGET h f20");
    assert_before(look_at_end(v), "… 17 triples", "║ (f20)");
    assert_contains(look(v), "… 18 more triples");
    viewer_close(v);
}

TEST(the_cascade_and_the_memory_chart_bear_a_listpackex) {
    Viewer *v = viewer_open(REDIS "@show cascade\n" ONE_DEAD);
    assert_before(look_at_end(v), "nothing spreads", "size 10");
    viewer_close(v);
    v = viewer_open(REDIS "@show memory\n" ONE_DEAD "@wait 1s");
    assert_before(look_at_end(v), "now:", "listpackex, 2 fields");
    viewer_close(v);
    v = viewer_open(REDIS "@show memory\n" ONE_DEAD "@repeat 600 HSET h f{i} v");
    assert_before(look_at_end(v), "██ before the jump: listpackex", "▓▓ after the jump:");
    viewer_close(v);
}

TEST(a_large_window_adds_the_structure_that_holds_the_deadlines) {
    Viewer *v = viewer_open(REDIS "@show fields\n" ONE_DEAD "HLEN h");
    assert_lacks(look_at_end(v), "ff end");
    v->width = 200;
    v->height = 50;
    assert_before(look(v), "filed at", "ff end");
    viewer_close(v);
    v = viewer_open(REDIS "@show fields\nCONFIG SET hash-max-listpack-entries 0\n" ONE_DEAD);
    v->width = 200;
    v->height = 60;
    assert_before(look_at_end(v), "one linked list", "the same to scale");
    viewer_close(v);
}

TEST(valkey_says_why_a_dead_field_gets_no_new_deadline) {
    Viewer *const v = viewer_open(VALKEY ONE_DEAD "HEXPIRE h 60 FIELDS 1 tea");
    assert_contains(look_at_end(v), "takes a dead field of h for a missing one");
    viewer_close(v);
}

TEST(a_count_mentions_dead_fields_only_while_it_includes_one) {
    Viewer *v = viewer_open(REDIS ONE_DEAD "HLEN h");
    assert_contains(look_at_end(v), "until it is freed");
    viewer_close(v);
    v = viewer_open(VALKEY ONE_DEAD "HLEN h");
    assert_contains(look_at_end(v), "until it is freed");
    viewer_close(v);
    v = viewer_open(REDIS ONE_DEAD "HGET h tea\nHLEN h");
    assert_lacks(look_at_end(v), "until it is freed");
    viewer_close(v);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_stand_in_order_of_deadline_and_a_dead_one_looks_dead),
        cmocka_unit_test(a_read_frees_in_redis_and_only_hides_in_valkey),
        cmocka_unit_test(a_field_written_over_a_dead_one_is_not_shown_as_leaving),
        cmocka_unit_test(valkey_promises_a_wait_for_the_sweep_only_where_the_field_will_stay),
        cmocka_unit_test(a_cleared_deadline_says_why),
        cmocka_unit_test(a_stale_filing_is_drawn_and_explains_the_late_sweep),
        cmocka_unit_test(a_large_hash_shows_its_front_the_field_in_play_and_counts_the_rest),
        cmocka_unit_test(redis_takes_from_the_front_of_a_queue),
        cmocka_unit_test(valkeys_round_marks_the_buckets_that_it_covered),
        cmocka_unit_test(a_listpackex_shows_real_bytes_and_reads_its_deadlines),
        cmocka_unit_test(a_move_is_two_stops_and_an_arrow),
        cmocka_unit_test(a_long_listpackex_shows_the_triple_in_play),
        cmocka_unit_test(the_cascade_and_the_memory_chart_bear_a_listpackex),
        cmocka_unit_test(a_large_window_adds_the_structure_that_holds_the_deadlines),
        cmocka_unit_test(valkey_says_why_a_dead_field_gets_no_new_deadline),
        cmocka_unit_test(a_count_mentions_dead_fields_only_while_it_includes_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
