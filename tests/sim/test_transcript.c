/* Telling commands, replies and prose apart in people's notes. */
#include "script/read.h"
#include "sim/reading.h"
#include "support/testing.h"

#include <stdio.h>

static void assert_notes(const char *source, const char *outline) {
    assert_outline(source, FORMAT_SCRIPT, outline);
}

/* `line` is 0 if there must be no remark. */
static void assert_remark(const char *source, RemarkKind kind, size_t line) {
    Script *const script = read_valid(source, FORMAT_SCRIPT);
    assert_int_equal(script->remark_count, line > 0);
    if (line > 0) {
        assert_int_equal(script->remarks[0].kind, kind);
        assert_int_equal(script->remarks[0].line, line);
    }
    script_free(script);
}

TEST(any_prompt_that_a_redis_command_follows_is_one) {
    static const char *const PROMPTS[] = {">", "valkey>", "dragonfly>", "my-cache[2]>",
                                          "redis>\u00a0"};
    for (size_t i = 0; i < COUNT_OF(PROMPTS); i++) {
        char source[100];
        (void)snprintf(source, sizeof source, "%s NOPE\n%s GET k\n(nil)\n", PROMPTS[i], PROMPTS[i]);
        assert_notes(source, "1 start\n1 command NOPE\n2 command GET k => (nil)\n");
    }
    assert_notes("mysql> SET a 1\n\n> a quote\n\nredis> PING\n",
                 "1 note mysql> SET a 1\n3 note > a quote\n5 command PING\n");
}

TEST(prose_is_not_a_reply) {
    assert_notes("redis> SET a 1\nOK\nNow read it\nback\nredis> GET a\n\n\"1\"\n\n就是这样\n",
                 "1 start\n1 command SET a 1 => OK\n3 note Now read it back\n"
                 "5 command GET a => \"1\"\n9 note 就是这样\n");
    assert_notes("redis> KEYS *\n1) \"a\"\n2) That is the only key.\n",
                 "1 start\n1 command KEYS * => 1) \"a\"\n3 note 2) That is the only key.\n");
    assert_notes("redis> PING\nPONG\n[me@host ~]$ ls\ndump.rdb\n",
                 "1 start\n1 command PING => PONG\n3 note [me@host ~]$ ls|dump.rdb\n");
    assert_notes("Title\n=====\n\nTry::\n\n  redis> PING\n  PONG\n\nKEYS x\n------\n",
                 "4 note Try:\n6 command PING => PONG\n9 chapter KEYS x\n");
}

TEST(a_raw_reply_is_still_a_reply) {
    assert_notes("redis> GET a\nhello world\nredis> INFO\n# A\nb:1\n\n# C\nd:2\n",
                 "1 start\n1 command GET a => hello world\n3 command INFO => b:1||# C|d:2\n");
}

TEST(a_line_that_could_be_either_is_remarked_on) {
    assert_notes("Get started\nSET a 1\nredis> GET a\n",
                 "1 note Get started\n2 command SET a 1\n3 command GET a\n");
    assert_remark("Get started\nSET a 1\nredis> GET a\n", REMARK_TAKEN_AS_PROSE, 1);
    assert_remark("set name ann\nredis> GET name\n", REMARK_TAKEN_AS_COMMAND, 1);
    assert_remark("DEL removes a key\nredis> PING\n", REMARK_TAKEN_AS_PROSE, 1);
    assert_remark("SETT a 1\nredis> PING\n", REMARK_TAKEN_AS_PROSE, 1);
    assert_remark("$ redis-cli -p 1 set a 1\nOK\nredis> PING\n", REMARK_SHELL_LINE, 1);
    assert_remark("redis> help set\n  SET key value\n", REMARK_CLI_WORD, 1);
    assert_remark("Get to know the server.\nredis> PING\n", REMARK_KIND_COUNT, 0);
}

TEST(an_unreadable_line_is_not_blamed_in_a_later_remark) {
    Script *const script =
        read_valid("```\nredis> PING\nredis> SET a \"1\nredis> help set\n```\n", FORMAT_LESSON);
    assert_int_equal(script->remark_count, 2);
    assert_int_equal(script->remarks[0].kind, REMARK_UNREADABLE);
    assert_int_not_equal(script->remarks[0].problem.culprit.length, 0);
    assert_int_equal(script->remarks[1].problem.culprit.length, 0);
    script_free(script);
}

TEST(notes_need_no_prompts) {
    assert_notes("设置一个值：\nSET a 1\nOK\nGET a\n\"1\"\n",
                 "1 note 设置一个值：\n2 command SET a 1 => OK\n4 command GET a => \"1\"\n");
    assert_notes("SETT a 1\nSET b \"It is the end.\"\n",
                 "1 start\n1 command SETT a 1\n2 command SET b \"It is the end.\"\n");
}

TEST(a_comment_follows_a_command_only_after_a_prompt) {
    static const char *const CASES[][2] = {{"redis> GET a # it's “a”", "GET a"},
                                           {"redis> GET a\t// why", "GET a"},
                                           {"redis> GET a #获取", "GET a"},
                                           {"redis> SET a 1 //设置", "SET a 1"},
                                           {"redis> LLEN a    获取长度", "LLEN a"},
                                           {"redis> LLEN a -- why", "LLEN a"},
                                           {"redis> SADD a -- b  乙", "SADD a -- b  乙"},
                                           {"redis> SET a #fff", "SET a #fff"},
                                           {"redis> SET a #", "SET a #"},
                                           {"redis> SET a \"b # c\" # d", "SET a \"b # c\""},
                                           {"redis> sort a get # get b # c", "sort a get # get b"},
                                           {"redis> SADD a http://b #c", "SADD a http://b #c"},
                                           {"SADD a b # c", "SADD a b # c"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Script *const script = read_valid(CASES[i][0], FORMAT_SCRIPT);
        assert_bytes(script->inputs[1].operand, CASES[i][1]);
        script_free(script);
    }
    assert_remark("PING\nSADD a b # c\n", REMARK_MARK_IS_DATA, 2);
    assert_remark("redis> SADD a b #添加\n", REMARK_MARK_IS_DATA, 1);
    assert_remark("SORT a GET # GET b\nSET c #fff\n", REMARK_KIND_COUNT, 0);
}

TEST(a_binary_file_is_not_told_to_become_text) {
    assert_problem("\x1f\x8b\x08\x01", FORMAT_SCRIPT, PROBLEM_BINARY, 0, "");
}

TEST(help_and_a_synopsis_are_shown_and_not_run) {
    assert_notes("> help set\n\n  SET key value\n\n> GET KEY_NAME\n> ^C\n> DBSIZE\n",
                 "1 note help set\n3 note SET key value\n5 note GET KEY_NAME\n7 command DBSIZE\n");
    assert_remark("h:1[2]> GET a\nh:1[2]> GET b\n", REMARK_PROMPT_DATABASE, 1);
    assert_remark("h:1> SELECT 2\nh:1[2]> GET b\n", REMARK_KIND_COUNT, 0);
}

TEST(a_book_loses_its_markup_and_keeps_its_words) {
    assert_notes(".. warning:: **Never** use ``KEYS``; see :ref:`scan`.\n\n.. code-block:: redis\n"
                 "   :linenos:\n\n   redis> PING\n",
                 "1 note Never use KEYS; see scan.\n6 command PING\n");
    assert_notes("Homework\nSET c 10\nGet the value.\nGET c\nSave your work\n",
                 "1 note Homework\n2 command SET c 10\n3 note Get the value.\n4 command GET c\n"
                 "5 note Save your work\n");
}

TEST(a_tables_statistics_are_a_reply_though_they_read_like_prose) {
    assert_notes("redis> DEBUG HTSTATS-KEY h\nHash table 0 stats (main hash table):\n"
                 " number of elements: 1\n Chain length distribution:\n   1: 1 (25.00%)\nThat is "
                 "all of it.\n",
                 "1 start\n1 command DEBUG HTSTATS-KEY h => Hash table 0 stats (main hash table):|"
                 " number of elements: 1| Chain length distribution:|   1: 1 (25.00%)\n6 note That "
                 "is all of it.\n");
    assert_notes(
        "redis> DEBUG HTSTATS 0\n[Expires HT]\nNo stats available for empty dictionaries\n",
        "1 start\n1 command DEBUG HTSTATS 0 => [Expires HT]|No stats available for empty "
        "dictionaries\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tables_statistics_are_a_reply_though_they_read_like_prose),
        cmocka_unit_test(any_prompt_that_a_redis_command_follows_is_one),
        cmocka_unit_test(prose_is_not_a_reply),
        cmocka_unit_test(a_raw_reply_is_still_a_reply),
        cmocka_unit_test(a_line_that_could_be_either_is_remarked_on),
        cmocka_unit_test(an_unreadable_line_is_not_blamed_in_a_later_remark),
        cmocka_unit_test(notes_need_no_prompts),
        cmocka_unit_test(a_comment_follows_a_command_only_after_a_prompt),
        cmocka_unit_test(a_binary_file_is_not_told_to_become_text),
        cmocka_unit_test(help_and_a_synopsis_are_shown_and_not_run),
        cmocka_unit_test(a_book_loses_its_markup_and_keeps_its_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
