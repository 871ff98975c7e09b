/* Splitting a line into arguments. The quoting cases are what redis-cli 7.2.11 does. */
#include "script/words.h"

#include "support/testing.h"

static Arena arena;
static Pool pool = {.arena = &arena};
static Words words = {.pool = &pool};

static int open_arena(void **state) {
    (void)state;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    return 0;
}

static void split(const char *line, size_t count) {
    assert_true(words_split(&words, bytes_of(line), &(Problem){0}));
    assert_int_equal(words.count, count);
}

static void assert_word(const char *line, const char *word) {
    split(line, 1);
    assert_bytes(words.at[0], word);
}

static void assert_refused(const char *line, ProblemKind kind, const char *culprit) {
    Problem problem = {0};
    assert_false(words_split(&words, bytes_of(line), &problem));
    assert_int_equal(problem.kind, kind);
    assert_bytes(problem.culprit, culprit);
}

TEST(spaces_and_tabs_separate_words) {
    split(" \tSET  名字\t#1 ", 3);
    assert_bytes(words.at[0], "SET");
    assert_bytes(words.at[1], "名字");
    assert_bytes(words.at[2], "#1");
    split("", 0);
    split(" \t ", 0);
    split("a b c d e f g h i j k l m n o p q r s t u v w x y z", 26);
    assert_bytes(words.at[25], "z");
}

TEST(double_quotes_have_escapes) {
    assert_word("\"a b\"", "a b");
    assert_word("\"\"", "");
    assert_word("\"\\n\\r\\t\\b\\a\\\\\\\"'\"", "\n\r\t\b\a\\\"'");
    assert_word("\"\\xe5\\xBC\\xa0\"", "张");
    assert_word("\"\\x4g\\q\\X41\\x4A\"", "x4gqX41J");
    split("\"a\\x00b\"", 1);
    assert_true(bytes_equal(words.at[0], (Bytes){"a\0b", 3}));
}

TEST(single_quotes_escape_only_themselves) {
    assert_word("'it\\'s\\n'", "it's\\n");
    assert_word("'a\\\\b'", "a\\\\b");
    assert_word("'{\"a\": 1}'", "{\"a\": 1}");
    assert_word("''", "");
}

TEST(outside_quotes_a_backslash_is_plain_and_a_quote_may_open) {
    assert_word("a\\nb", "a\\nb");
    assert_word("a\"b c\"", "ab c");
}

TEST(a_quote_must_close_and_end_its_word) {
    assert_refused("SET k \"a b", PROBLEM_OPEN_QUOTE, "\"a b");
    assert_int_equal(words.count, 2);
    assert_refused("it's", PROBLEM_OPEN_QUOTE, "'s");
    assert_refused("\"a\\\"", PROBLEM_OPEN_QUOTE, "\"a\\\"");
    assert_refused("\"a\\", PROBLEM_OPEN_QUOTE, "\"a\\");
    assert_refused("'a\\\\'", PROBLEM_OPEN_QUOTE, "'a\\\\'");
    assert_refused("\"a\"b", PROBLEM_AFTER_QUOTE, "\"a\"");
    assert_refused("\"a\"\"b\"", PROBLEM_AFTER_QUOTE, "\"a\"");
    assert_refused("'a'b", PROBLEM_AFTER_QUOTE, "'a'");
}

TEST(look_alike_quotes_and_spaces_are_refused) {
    assert_refused("SET k “a b”", PROBLEM_CURLY_QUOTE, "“");
    assert_refused("SET k ‘a’", PROBLEM_CURLY_QUOTE, "‘");
    assert_refused("SET k \uff02a\uff02", PROBLEM_CURLY_QUOTE, "\uff02");
    assert_refused("GET\u00a0k", PROBLEM_ODD_SPACE, "\u00a0");
    assert_refused("GET\u3000k", PROBLEM_ODD_SPACE, "\u3000");
    assert_refused("GET k\u200b", PROBLEM_ODD_SPACE, "\u200b");
}

TEST(look_alikes_are_data_where_they_cannot_be_a_slip) {
    assert_word("\"“a\u3000b”\"", "“a\u3000b”");
    assert_word("it’s", "it’s");
}

TEST(release_gives_everything_back) {
    split("a b", 2);
    words_release(&words);
    assert_int_equal(pool.used, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spaces_and_tabs_separate_words),
        cmocka_unit_test(double_quotes_have_escapes),
        cmocka_unit_test(single_quotes_escape_only_themselves),
        cmocka_unit_test(outside_quotes_a_backslash_is_plain_and_a_quote_may_open),
        cmocka_unit_test(a_quote_must_close_and_end_its_word),
        cmocka_unit_test(look_alike_quotes_and_spaces_are_refused),
        cmocka_unit_test(look_alikes_are_data_where_they_cannot_be_a_slip),
        cmocka_unit_test(release_gives_everything_back),
    };
    return cmocka_run_group_tests(tests, open_arena, NULL);
}
