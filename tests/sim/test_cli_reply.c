/* Printing replies. Every CLI_EXACT text here is what `redis-cli --no-raw` 7.2.11 printed. */
#include "strings/cli_reply.h"

#include "host/host_memory.h"
#include "support/testing.h"

#include <stdlib.h>

static void assert_text(Bytes resp, CliStyle style, size_t limit, const char *expected) {
    char *const text = cli_reply_text(resp, style, limit);
    assert_string_equal(text, expected);
    free(text);
}

static void assert_prints(const char *resp, const char *expected) {
    char *text = NULL;
    size_t length = 0;
    FILE *const out = must(open_memstream(&text, &length));
    cli_reply_print(out, bytes_of(resp), CLI_EXACT);
    fclose(out);
    assert_string_equal(text, expected);
    free(text);
    assert_text(bytes_of(resp), CLI_EXACT, SIZE_MAX, expected);
}

TEST(single_replies) {
    assert_prints("+PONG\r\n", "PONG\n");
    assert_prints(":-7\r\n", "(integer) -7\n");
    assert_prints("$-1\r\n", "(nil)\n");
    assert_prints("*-1\r\n", "(nil)\n");
    assert_prints("$0\r\n\r\n", "\"\"\n");
    assert_prints("*0\r\n", "(empty array)\n");
    assert_prints("-ERR unknown command '名字', with args beginning with: 'a b' \r\n",
                  "(error) ERR unknown command '名字', with args beginning with: 'a b' \n");
}

TEST(strings_are_quoted_byte_by_byte) {
    static const char RESP[] = "$16\r\na\"b\\c\n\r\t\a\b\0\x7f\xff\x1b '\r\n";
    assert_text((Bytes){RESP, sizeof RESP - 1}, CLI_EXACT, SIZE_MAX,
                "\"a\\\"b\\\\c\\n\\r\\t\\a\\b\\x00\\x7f\\xff\\x1b '\"\n");
    assert_prints("*2\r\n$-1\r\n$6\r\n张三\r\n",
                  "1) (nil)\n2) \"\\xe5\\xbc\\xa0\\xe4\\xb8\\x89\"\n");
}

TEST(resp3_has_maps_sets_and_doubles) {
    assert_prints("_\r\n", "(nil)\n");
    assert_prints("%0\r\n", "(empty hash)\n");
    assert_prints("~2\r\n,1.5\r\n~0\r\n", "1~ (double) 1.5\n2~ (empty set)\n");
    assert_prints(
        "%2\r\n$1\r\na\r\n*2\r\n:1\r\n:2\r\n$1\r\nb\r\n%1\r\n+c\r\n:3\r\n",
        "1# \"a\" => \n   1) (integer) 1\n   2) (integer) 2\n2# \"b\" => 1# c => (integer) 3\n");
}

TEST(reports_are_plain_lines_that_cannot_steer_the_terminal) {
    assert_prints("=18\r\ntxt:# A\r\nb:1\r\n\x1b[H\n\r\n", "# A\nb:1\n\\x1b[H\n");
}

TEST(arrays_nest_and_align_their_numbers) {
    assert_prints("*6\r\n:1\r\n*2\r\n:2\r\n*2\r\n:3\r\n:4\r\n*0\r\n"
                  "*10\r\n:1\r\n:2\r\n:3\r\n:4\r\n:5\r\n:6\r\n:7\r\n:8\r\n:9\r\n"
                  "*2\r\n:10\r\n:11\r\n+OK\r\n-ERR no\r\n",
                  "1) (integer) 1\n"
                  "2) 1) (integer) 2\n"
                  "   2) 1) (integer) 3\n"
                  "      2) (integer) 4\n"
                  "3) (empty array)\n"
                  "4)  1) (integer) 1\n"
                  "    2) (integer) 2\n"
                  "    3) (integer) 3\n"
                  "    4) (integer) 4\n"
                  "    5) (integer) 5\n"
                  "    6) (integer) 6\n"
                  "    7) (integer) 7\n"
                  "    8) (integer) 8\n"
                  "    9) (integer) 9\n"
                  "   10) 1) (integer) 10\n"
                  "       2) (integer) 11\n"
                  "5) OK\n"
                  "6) (error) ERR no\n");
}

TEST(the_readable_style_keeps_only_what_prints) {
    assert_text(bytes_of("$12\r\n张\n\u200b\xc2\x9b\xff\xe5\xbc\r\n"), CLI_READABLE, SIZE_MAX,
                "\"张\\n\\xe2\\x80\\x8b\\xc2\\x9b\\xff\\xe5\\xbc\"\n");
}

TEST(an_error_cannot_drive_the_terminal) {
    assert_text(bytes_of("-ERR '\x1b[2J'\r\n"), CLI_READABLE, SIZE_MAX, "(error) ERR '\\x1b[2J'\n");
}

TEST(a_limit_cuts_between_characters_and_items) {
    assert_text(bytes_of("$6\r\nabcdef\r\n"), CLI_READABLE, 7, "\"abc\"\n");
    assert_text(bytes_of("$6\r\n张三\r\n"), CLI_READABLE, 5, "\"张\"\n");
    assert_text(bytes_of("*3\r\n:1\r\n:2\r\n:3\r\n"), CLI_READABLE, 12,
                "1) (integer) 1\n2) (integer) 2\n");
}

TEST(only_a_whole_reply_is_an_error) {
    assert_true(resp_is_error(bytes_of("-ERR no\r\n")));
    assert_false(resp_is_error(bytes_of(":-1\r\n")));
    assert_false(resp_is_error(bytes_of("*1\r\n-ERR no\r\n")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(single_replies),
        cmocka_unit_test(strings_are_quoted_byte_by_byte),
        cmocka_unit_test(resp3_has_maps_sets_and_doubles),
        cmocka_unit_test(reports_are_plain_lines_that_cannot_steer_the_terminal),
        cmocka_unit_test(arrays_nest_and_align_their_numbers),
        cmocka_unit_test(the_readable_style_keeps_only_what_prints),
        cmocka_unit_test(an_error_cannot_drive_the_terminal),
        cmocka_unit_test(a_limit_cuts_between_characters_and_items),
        cmocka_unit_test(only_a_whole_reply_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
