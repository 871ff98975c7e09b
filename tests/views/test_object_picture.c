/* The picture `object`, and what other pictures say of objects and nodes that hold their names. */
#include "views/viewer.h"

#include <stdlib.h>
#include <string.h>

#define TEN "xxxxxxxxxx"
#define FORTY TEN TEN TEN TEN

static Viewer *open_in(const char *profile, const char *script) {
    return viewer_open(text_format("@profile %s\n%s", profile, script).s);
}

TEST(each_server_has_its_own_order_and_both_tables_point_at_the_header) {
    Viewer *v = open_in("8.8", "@show object\nSET city paris EX 60");
    assert_contains(look_at_end(v), "┌────────┬▼▼──────┬");
    assert_contains(v->screen, "│deadline│header  │pointer │name   │string   │");
    viewer_close(v);
    v = open_in("valkey-9.1", "@show object\nSET city paris EX 60");
    assert_contains(look_at_end(v), "┌▼▼──────┬");
    assert_contains(v->screen, "│header  │deadline│name   │string   │");
    viewer_close(v);
}

TEST(the_sum_is_the_reply_to_memory_usage) {
    static const char *const PROFILES[] = {"6.2", "7.0", "7.2", "8.8", "valkey-9.1"};
    static const char *const MAKERS[] = {"SET k 7",
                                         "SET k a EX 9",
                                         "SET k " FORTY FORTY FORTY,
                                         "HSET k f v",
                                         "@repeat 200 SADD k m{i}",
                                         "@repeat 200 ZADD k {i} m{i}",
                                         "@repeat 600 HSET k f{i} v",
                                         "@repeat 900 RPUSH k " FORTY};
    for (size_t i = 0; i < COUNT_OF(PROFILES) * COUNT_OF(MAKERS); i++) {
        Viewer *const v = open_in(
            PROFILES[i / COUNT_OF(MAKERS)],
            text_format("@show object\n%s\nMEMORY USAGE k", MAKERS[i % COUNT_OF(MAKERS)]).s);
        const char *const reply = strstr(look_at_end(v), "(integer) ");
        assert_non_null(reply);
        const long long bytes = strtoll(reply + strlen("(integer) "), NULL, 10);
        assert_contains(
            v->screen,
            text_format("= %s, by MEMORY USAGE", SAY(ENGLISH, MSG_BYTES, (int64_t)bytes).s).s);
        viewer_close(v);
    }
}

TEST(an_older_server_has_separate_blocks_and_two_entries_that_share_the_name) {
    Viewer *const v = open_in("7.2", "@show object\nSET city paris EX 60");
    assert_contains(look_at_end(v), "┌▼─────┬─┐");
    assert_contains(v->screen, "└▲─────┴─┘");
    assert_contains(v->screen, "8 + 24 + 32 = 64 bytes");
    viewer_close(v);
}

TEST(a_string_that_grew_shows_the_room_that_it_keeps) {
    Viewer *const v =
        open_in("7.2", "@show object\nBITFIELD a SET u16 #0 7\nBITFIELD a SET u16 #60 7");
    assert_contains(look_at_end(v), "text 122│");
    assert_contains(v->screen, "so that it can grow in place");
    assert_contains(v->screen, "= 304 bytes");
    viewer_close(v);
}

TEST(the_tree_takes_as_many_samples_as_the_command_did) {
    Viewer *const v =
        open_in("7.2", "@show object\n@repeat 200 SADD k m{i}\nMEMORY USAGE k SAMPLES 9");
    assert_contains(look_at_end(v), "the first 9 of 200");
    viewer_close(v);
}

TEST(a_renamed_string_is_seen_not_to_fit_and_then_outside) {
    Viewer *const v = open_in("8.8", "SET c " FORTY "\nRENAME c cc\n@show object\nRENAME cc d");
    assert_contains(look_at(v, EVENT_ENCODING_LIMIT, 1), "as an embstr it would need 80 bytes");
    assert_contains(v->screen, "[40, over 39]");
    assert_contains(look_at(v, EVENT_ENCODING_CONVERT, 1), "└▶ 48 bytes outside");
    assert_contains(look_at_end(v), "d, from the table to its bytes");
    viewer_close(v);
}

TEST(a_strings_bytes_are_counted_with_its_name) {
    Viewer *const v = open_in("valkey-9.1", "@show bytes\nSET city paris EX 60\nAPPEND city !");
    assert_contains(look_at(v, EVENT_REPLY, 1), "32 bytes with its name");
    assert_contains(v->screen, "5 of 101  embstr limit with a deadline");
    assert_lacks(v->screen, "pointer");
    assert_contains(look_at(v, EVENT_ENCODING_CONVERT, 1), " 32 bytes (modelled)");
    viewer_close(v);
}

TEST(a_rank_from_the_node_shows_its_path_and_its_subtraction) {
    Viewer *const v = open_in("8.8", "CONFIG SET zset-max-listpack-entries 0\n@levels 1 2 1\n"
                                     "ZADD z 1 a 2 b 3 c\nZRANK z a");
    assert_contains(look_at(v, EVENT_SKIPLIST_HOP, 1), "◉");
    assert_contains(look_at(v, EVENT_SKIPLIST_RANK, 1), "members after a: 1 + 1 = 2");
    assert_contains(v->screen, "[3 in all - 2 after it = number 1]");
    assert_contains(v->screen, "═▶ nil");
    viewer_close(v);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_server_has_its_own_order_and_both_tables_point_at_the_header),
        cmocka_unit_test(the_sum_is_the_reply_to_memory_usage),
        cmocka_unit_test(an_older_server_has_separate_blocks_and_two_entries_that_share_the_name),
        cmocka_unit_test(a_string_that_grew_shows_the_room_that_it_keeps),
        cmocka_unit_test(the_tree_takes_as_many_samples_as_the_command_did),
        cmocka_unit_test(a_renamed_string_is_seen_not_to_fit_and_then_outside),
        cmocka_unit_test(a_strings_bytes_are_counted_with_its_name),
        cmocka_unit_test(a_rank_from_the_node_shows_its_path_and_its_subtraction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
