/* Reading scripts and transcripts, as different people and systems save them. */
#include "host/host_memory.h"
#include "script/read.h"
#include "sim/reading.h"
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>

TEST(a_script_is_a_command_a_line) {
    assert_outline("# It's a comment\n\n  set 名字 \"张 三\"\t\n\tGET a#b\n  # more\n@WAIT 1S",
                   FORMAT_SCRIPT,
                   "1 start\n3 command set 名字 \"张 三\"\n4 command GET a#b\n6 wait @WAIT 1S\n");
}

TEST(an_empty_script_still_has_a_first_step) {
    assert_outline("", FORMAT_SCRIPT, "1 start\n");
    assert_outline("\xef\xbb\xbf", FORMAT_SCRIPT, "1 start\n");
    assert_outline("\n# nothing\n", FORMAT_SCRIPT, "1 start\n");
}

TEST(line_endings_and_a_byte_order_mark_change_nothing) {
    static const char *const SOURCES[] = {
        "redis> MGET 甲 b\n1) (nil)\n2) (nil)\n\nredis> PING\nPONG\n",
        "redis> MGET 甲 b\n1) (nil)\n2) (nil)\n\nredis> PING\nPONG",
        "redis> MGET 甲 b\r\n1) (nil)\r\n2) (nil)\r\n\r\nredis> PING\r\nPONG\r\n",
        "redis> MGET 甲 b\r1) (nil)\r2) (nil)\r\rredis> PING\rPONG\r",
        "redis> MGET 甲 b\r\n1) (nil)\n2) (nil)\r\rredis> PING\nPONG\r\n\r\n",
        "\xef\xbb\xbfredis> MGET 甲 b\n1) (nil)\n2) (nil)\n\nredis> PING\nPONG\n",
        "  redis>   MGET 甲 b \n  1) (nil)\n2) (nil) \n \t\n\tredis>PING\n\tPONG\n",
    };
    for (size_t i = 0; i < COUNT_OF(SOURCES); i++) {
        assert_outline(SOURCES[i], FORMAT_SCRIPT,
                       "1 start\n1 command MGET 甲 b => 1) (nil)|2) (nil)\n"
                       "5 command PING => PONG\n");
    }
}

TEST(every_prompt_of_redis_cli_is_known) {
    static const char *const PROMPTS[] = {
        "redis>",
        "REDIS>",
        "127.0.0.1:6379>",
        "127.0.0.1:6379[1]>",
        "127.0.0.1:6379(TX)>",
        "127.0.0.1:6379[15](TX)>",
        "redis 127.0.0.1:6379>",
        "redis 127.0.0.1:6379[1]>",
        "Redis 127.0.0.1:6379>",
        "localhost:6380>",
        "redis:6379>",
        "cache-1.example.com:6379>",
        "::1:6379>",
        "[::1]:6379>",
        "[::1]:6379[2]>",
        "redis /run/redis/redis.sock>",
        "redis /run/redis/redis.sock[1](TX)>",
    };
    for (size_t i = 0; i < COUNT_OF(PROMPTS); i++) {
        char source[100];
        (void)snprintf(source, sizeof source, "%s GET a>b\n(nil)\n", PROMPTS[i]);
        assert_outline(source, FORMAT_SCRIPT, "1 start\n1 command GET a>b => (nil)\n");
    }
}

TEST(an_angle_bracket_alone_does_not_make_a_transcript) {
    Script *const script = read_valid(
        "SET a:1> x\nSET p \"redis> \"\n\"host:1>\"\n# redis> PING\nredis a>b\n", FORMAT_SCRIPT);
    assert_false(script->is_transcript);
    assert_int_equal(script->count, 5);
    script_free(script);
}

TEST(text_above_the_first_prompt_is_narration_and_directives_run) {
    assert_outline("Monday's class: 过期\n$ redis-cli\n@client a\n\nredis> PING\nPONG\n"
                   "@wait 1s\nredis> @wait 2s\nredis> DBSIZE\nredis>\n",
                   FORMAT_SCRIPT,
                   "1 note Monday's class: 过期\n2 note $ redis-cli\n3 client @client a\n"
                   "5 command PING => PONG\n7 wait @wait 1s\n8 wait @wait 2s\n9 command DBSIZE\n");
}

TEST(a_reply_must_be_under_its_command) {
    assert_problem("redis> @repeat 2 PING\nPONG\n", FORMAT_SCRIPT, PROBLEM_STRAY_TEXT, 2, "PONG");
    assert_problem("redis> PING\nredis> # hello\nPONG\n", FORMAT_SCRIPT, PROBLEM_STRAY_TEXT, 3,
                   "PONG");
}

TEST(a_reply_is_not_held_to_the_rules_of_quoting) {
    assert_outline("redis> x\n(error) it's “odd”\n", FORMAT_SCRIPT,
                   "1 start\n1 command x => (error) it's “odd”\n");
}

TEST(opening_directives_describe_the_first_world) {
    static const char SOURCE[] = "@show heap\n@seed 7\n@profile 7.2\nPING\n@seed 8\n";
    assert_outline(SOURCE, FORMAT_SCRIPT,
                   "1 start\n1 show @show heap\n4 command PING\n5 seed @seed 8\n");
    Script *const script = read_valid(SOURCE, FORMAT_SCRIPT);
    assert_int_equal(script->seed, 7);
    assert_string_equal(script->profile->name, "7.2");
    script_free(script);
}

TEST(without_them_the_defaults_stand) {
    Script *const script = read_valid("PING\n@seed 8\n", FORMAT_SCRIPT);
    assert_int_equal(script->seed, 1);
    assert_ptr_equal(script->profile, profile_default());
    script_free(script);
}

TEST(a_typed_line_continues_a_world) {
    assert_outline("@seed 7", FORMAT_TYPED, "1 seed @seed 7\n");
    assert_outline("redis> PING", FORMAT_TYPED, "1 command PING\n");
    assert_outline(" ", FORMAT_TYPED, "");
}

TEST(every_problem_names_its_line_whatever_ends_the_lines) {
    static const struct {
        const char *line;
        ProblemKind kind;
        const char *culprit;
    } CASES[] = {
        {"SET k \xd6\xd0\xce\xc4", PROBLEM_NOT_UTF8, ""}, /* 中文 in GBK */
        {"\xe9t\xe9", PROBLEM_NOT_UTF8, ""},              /* été in Latin-1 */
        {"SET k \"a", PROBLEM_OPEN_QUOTE, "\"a"},
        {"SET k \"a\"b", PROBLEM_AFTER_QUOTE, "\"a\""},
        {"SET k “a”", PROBLEM_CURLY_QUOTE, "“"},
        {"SET\u3000k a", PROBLEM_ODD_SPACE, "\u3000"},
        {"@sleep 1s", PROBLEM_UNKNOWN_DIRECTIVE, "@sleep"},
        {"@wait", PROBLEM_DIRECTIVE_USAGE, "@wait"},
        {"@profile 9.9", PROBLEM_PROFILE, "9.9"},
        {"@seed -1", PROBLEM_SEED, "-1"},
        {"@wait 5", PROBLEM_DURATION, "5"},
        {"@repeat many PING", PROBLEM_REPEAT_COUNT, "many"},
        {"@repeat 2 GET {rand 1}", PROBLEM_RAND, "{rand 1}"},
        {"0 PING", PROBLEM_COMMAND_COUNT, "0"},
        {"@show tree", PROBLEM_PICTURE, "tree"},
        {"@levels 1 0", PROBLEM_LEVEL, "0"},
        {"@expect rehash", PROBLEM_EVENT_KIND, "rehash"},
        {"@expect rehash.start size=4", PROBLEM_EVENT_FIELD, "size=4"},
    };
    static const char *const ENDINGS[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        for (size_t e = 0; e < COUNT_OF(ENDINGS); e++) {
            const char *const end = ENDINGS[e];
            char source[100];
            (void)snprintf(source, sizeof source, "PING%s%s%s%s@later", end, end, CASES[i].line,
                           end);
            assert_problem(source, FORMAT_SCRIPT, CASES[i].kind, 3, CASES[i].culprit);
        }
    }
}

static void assert_not_utf8(Bytes source, size_t line) {
    Script *const script = script_read(source, FORMAT_SCRIPT);
    assert_int_equal(script->problem.kind, PROBLEM_NOT_UTF8);
    assert_int_equal(script->problem.line, line);
    script_free(script);
}

TEST(utf_16_is_refused_at_its_first_line) {
    assert_not_utf8((Bytes){"\xff\xfeP\0\n\0", 6}, 1);
    assert_not_utf8((Bytes){"P\0\n\0", 4}, 1);
    assert_not_utf8((Bytes){"P\0\n\0\xe9\0", 6}, 1);
}

TEST(a_script_over_the_size_limit_is_refused) {
    const size_t size = ((size_t)SCRIPT_MAX_MIB << 20) + 1;
    char *const source = must(calloc(size, 1));
    Script *const script = script_read((Bytes){source, size}, FORMAT_SCRIPT);
    assert_int_equal(script->problem.kind, PROBLEM_TOO_BIG);
    assert_int_equal(script->problem.line, 1);
    script_free(script);
    free(source);
}

TEST(a_script_keeps_its_own_copy_of_the_source) {
    char source[] = "PING";
    Script *const script = read_valid(source, FORMAT_TYPED);
    source[0] = 'D';
    assert_bytes(script->inputs[0].text, "PING");
    script_free(script);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_is_a_command_a_line),
        cmocka_unit_test(an_empty_script_still_has_a_first_step),
        cmocka_unit_test(line_endings_and_a_byte_order_mark_change_nothing),
        cmocka_unit_test(every_prompt_of_redis_cli_is_known),
        cmocka_unit_test(an_angle_bracket_alone_does_not_make_a_transcript),
        cmocka_unit_test(text_above_the_first_prompt_is_narration_and_directives_run),
        cmocka_unit_test(a_reply_must_be_under_its_command),
        cmocka_unit_test(a_reply_is_not_held_to_the_rules_of_quoting),
        cmocka_unit_test(opening_directives_describe_the_first_world),
        cmocka_unit_test(without_them_the_defaults_stand),
        cmocka_unit_test(a_typed_line_continues_a_world),
        cmocka_unit_test(every_problem_names_its_line_whatever_ends_the_lines),
        cmocka_unit_test(utf_16_is_refused_at_its_first_line),
        cmocka_unit_test(a_script_over_the_size_limit_is_refused),
        cmocka_unit_test(a_script_keeps_its_own_copy_of_the_source),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
