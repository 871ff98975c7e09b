/* The pictures of ebuckets and of the volatile set. */
#include "views/viewer.h"

#define EBUCKETS "@profile 8.8\n@show ebuckets\nCONFIG SET hash-max-listpack-entries 0\n"

/* This clock starts on the edge of a window. */
#define WINDOWS "@profile valkey-9.1\n@clock 1767225606144\n@show windows\n"

TEST(a_split_shows_the_cut_and_the_bytes_of_both_keys) {
    Viewer *const v = viewer_open(EBUCKETS "@repeat 17 HSETEX h EX {i}0 FIELDS 1 f{i} v");
    assert_contains(look_at(v, EVENT_EBUCKETS_SPLIT, 1), "─01─9B─76┬DA─CF─10        10 s");
    assert_contains(v->screen, "└DC─07─90 ▶     [90 s] [oooooooo········] 90 s to 160 s");
    assert_contains(v->screen, "f8      ║");
    assert_contains(look_at_end(v), "[oooooooo◉·······]");
    assert_contains(v->screen, "[f17] → head");
    viewer_close(v);
}

TEST(a_long_chain_and_a_large_tree_show_the_part_in_play) {
    Viewer *const v = viewer_open(EBUCKETS "@repeat 800 HSETEX h EX {i}0 FIELDS 1 f{i} v\n"
                                           "@repeat 100 HSETEX h EX 5 FIELDS 1 g{i} v\n"
                                           "HPERSIST h FIELDS 1 f400");
    assert_contains(look_at(v, EVENT_EBUCKETS_CHAIN, 6),
                    "[o···············]→[oooooooooooooooo]→+5");
    assert_contains(look_at(v, EVENT_EBUCKETS_REMOVE, 2), "[×f400]");
    assert_contains(v->screen, "more buckets");
    viewer_close(v);
}

TEST(packed_hashes_are_seen_in_the_ebuckets_of_their_database) {
    Viewer *const v = viewer_open("@profile 8.8\n@show ebuckets\nHSETEX ann EX 9 FIELDS 1 a v\n"
                                  "HSETEX bob EX 5 FIELDS 1 a v");
    assert_contains(look_at_end(v), "db 0: ebuckets, 2 hashes");
    assert_contains(v->screen, "(bob) ──▶ann → nil");
    viewer_close(v);
}

TEST(a_dead_field_is_seen_waiting_for_its_window) {
    Viewer *const v = viewer_open(WINDOWS "HSETEX h EX 1 FIELDS 1 code v\n"
                                          "@repeat 127 HSETEX h EX 20 FIELDS 1 f{i} v\n@wait 2s");
    assert_contains(look_at(v, EVENT_VOLATILE_ADD, 2), "│code    │[f1]    │");
    assert_contains(look_at_end(v), "▼ now 2 s");
    assert_contains(v->screen, "║ 1 pointer  ║ ┄┄ │ array: 127 │");
    assert_contains(v->screen, " code dies at 1 s, waits 7.192 s ");
    assert_int_equal(role_of(v, "x          "), ROLE_DEAD);
    viewer_close(v);
}

TEST(a_picture_kept_on_one_hash_ignores_the_split_of_another) {
    Viewer *const v = viewer_open(WINDOWS "@repeat 128 HSETEX kept EX 9 FIELDS 1 f{i} v\n"
                                          "@show windows kept\n"
                                          "@repeat 200 HSETEX h PX {rand 1 900} FIELDS 1 f{i} v");
    assert_contains(look_at(v, EVENT_VOLATILE_SPLIT, 1), "kept: volatile set, 128 fields");
    assert_contains(v->screen, "table: 128");
    assert_lacks(v->screen, "cut at");
    viewer_close(v);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_split_shows_the_cut_and_the_bytes_of_both_keys),
        cmocka_unit_test(a_long_chain_and_a_large_tree_show_the_part_in_play),
        cmocka_unit_test(packed_hashes_are_seen_in_the_ebuckets_of_their_database),
        cmocka_unit_test(a_dead_field_is_seen_waiting_for_its_window),
        cmocka_unit_test(a_picture_kept_on_one_hash_ignores_the_split_of_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
