/* Reading Markdown lessons. */
#include "script/read.h"
#include "sim/reading.h"
#include "strings/lines.h"
#include "strings/wrap.h"
#include "support/testing.h"

#include <stdio.h>

static void assert_lesson(const char *markdown, const char *outline) {
    assert_outline(markdown, FORMAT_LESSON, outline);
}

static const char *const LESSON[] = {"# Lazy expiry",
                                     "",
                                     "A key *dies*",
                                     "on `time`.",
                                     "",
                                     "## Setting up",
                                     "",
                                     "```redis",
                                     "",
                                     "@seed 7",
                                     "SET k v",
                                     "",
                                     "  @wait 1s",
                                     "```",
                                     "",
                                     "> Is it",
                                     "> gone?",
                                     "",
                                     "Look",
                                     "----",
                                     "~~~ Redis",
                                     "redis> GET k",
                                     "\"v\"",
                                     "~~~"};

static void join_lesson(char *text, size_t size, const char *start, const char *ending) {
    size_t used = (size_t)snprintf(text, size, "%s", start);
    for (size_t i = 0; i < COUNT_OF(LESSON); i++) {
        used += (size_t)snprintf(text + used, size - used, "%s%s", i == 0 ? "" : ending, LESSON[i]);
    }
}

TEST(a_lesson_reads_alike_from_any_system) {
    static const char *const FORMS[][2] = {
        {"", "\n"}, {"", "\r\n"}, {"", "\r"}, {"\xef\xbb\xbf", "\r\n"}};
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        char text[400];
        join_lesson(text, sizeof text, FORMS[i][0], FORMS[i][1]);
        assert_lesson(text, "3 note A key dies on time.\n6 chapter Setting up\n"
                            "11 command SET k v\n13 wait @wait 1s\n16 question Is it gone?\n"
                            "19 chapter Look\n22 command GET k => \"v\"\n");
        Script *const script = read_valid(text, FORMAT_LESSON);
        assert_bytes(script->title, "Lazy expiry");
        assert_int_equal(script->chapter_count, 2);
        assert_int_equal(script->seed, 7);
        script_free(script);
    }
}

TEST(only_the_first_top_heading_is_the_title) {
    assert_lesson("# Title\n# One\n### Two\nText\n", "2 chapter One\n3 chapter Two\n4 note Text\n");
}

TEST(a_lesson_without_opening_words_starts_on_the_empty_world) {
    assert_lesson("", "1 start\n");
    assert_lesson("# T\n## One\n```redis\nPING\n```\n", "2 chapter One\n1 start\n4 command PING\n");
    assert_lesson("```redis\n```\n", "1 start\n");
    assert_lesson("```\n\n \n```\n", "1 start\n");
}

TEST(a_line_break_is_a_space_except_in_chinese) {
    assert_lesson("键会\n过期。\nRedis\n不管\n", "1 note 键会过期。 Redis 不管\n");
    assert_lesson("one  \ntwo\\\nthree\n", "1 note one|two|three\n");
    assert_lesson("他说：\n“过期了”\n就删除\n", "1 note 他说：“过期了”就删除\n");
    assert_lesson("said “so”\n“then”\n", "1 note said “so” “then”\n");
}

TEST(markup_is_dropped_and_its_text_kept) {
    assert_lesson("**a** [b](x.md) `<c> &amp;` &lt;d&gt; &amp; \\* GET <key> &copy;\n",
                  "1 note a b <c> &amp; <d> & * GET <key> &copy;\n");
}

TEST(comments_are_not_shown) {
    assert_lesson("<!-- for\nteachers -->\n\nOne<!-- x -->two<!-- y\nz -->three <k>\n",
                  "4 note Onetwothree <k>\n");
}

TEST(a_list_belongs_to_the_paragraph_above_it) {
    assert_lesson("Two ways:\n\n- lazy\n- active,\n  by cron\n\nNext\n",
                  "1 note Two ways:|- lazy|- active, by cron\n7 note Next\n");
    assert_lesson("3. c\n\n3. d\n", "1 note 3. c|4. d\n");
    assert_lesson("0. none\n1. one\n", "1 note 0. none|1. one\n");
}

TEST(an_inner_list_leaves_the_numbering_of_the_outer_alone) {
    assert_lesson("1. a\n   - x\n   - y\n2. b\n", "1 note 1. a|- x|- y|2. b\n");
    assert_lesson("- a\n  1. x\n- b\n", "1 note - a|1. x|- b\n");
}

TEST(paragraphs_of_one_item_do_not_run_together) {
    assert_lesson("- First.\n\n  Second.\n- Third.\n", "1 note - First.|Second.|- Third.\n");
}

TEST(a_script_may_sit_in_a_list) {
    assert_lesson("1. Set it:\n   ```redis\n   SET k v\n   ```\n2. Get it.\n",
                  "1 note 1. Set it:\n3 command SET k v\n5 note 2. Get it.\n");
    assert_lesson("Try:\n- ```redis\n  PING\n  ```\n- > Why?\n",
                  "1 note Try:\n3 command PING\n5 question Why?\n");
}

TEST(a_question_ends_with_its_quote) {
    assert_lesson("Before\n> Which?\n> - a\n> - b\n\nAfter\n",
                  "1 note Before\n2 question Which?|- a|- b\n6 note After\n");
}

TEST(other_code_is_shown_and_not_run) {
    assert_lesson("```c\nif (a)\n  b(\"\n```\n\n    GET k\n",
                  "2 note if (a)|  b(\"\n6 note GET k\n");
}

TEST(each_fence_is_a_script_or_a_transcript_of_its_own) {
    static const char SOURCE[] = "Hi\n```redis\nredis> PING\nPONG\n```\n```redis\nDBSIZE\n```\n";
    assert_lesson(SOURCE, "1 note Hi\n3 command PING => PONG\n7 command DBSIZE\n");
    Script *const script = read_valid(SOURCE, FORMAT_LESSON);
    assert_true(script->is_transcript);
    script_free(script);
}

TEST(a_problem_names_the_line_of_the_file) {
    assert_problem("# T\n\nText\n\n```redis\n\n\nPING\n@wait 5\n```\nMore\n", FORMAT_LESSON,
                   PROBLEM_DURATION, 9, "5");
    assert_problem("> Q\r\n> ```redis\r\n>\r\n> GET \"k\r\n> ```\r\n", FORMAT_LESSON,
                   PROBLEM_OPEN_QUOTE, 4, "\"k");
    assert_problem("- a\n\n  ```redis\n     \n  \t@nope\n", FORMAT_LESSON,
                   PROBLEM_UNKNOWN_DIRECTIVE, 5, "@nope");
    assert_problem("# T\n\n\xb9\xfd\n", FORMAT_LESSON, PROBLEM_NOT_UTF8, 3, "");
}

TEST(a_question_stays_with_its_predict_across_a_change_of_picture) {
    Script *const script = script_read(
        bytes_of(
            "Words.\n\n> Why?\n\n```redis\n@show sds\n@predict command.reply resp\nPING\n```\n"),
        FORMAT_LESSON);
    assert_int_equal(script->count, 4);
    assert_int_equal(script->inputs[1].kind, INPUT_SHOW);
    assert_bytes(script->inputs[2].text, "Why?");
    script_free(script);
}

TEST(a_block_that_shows_a_prompt_runs_wherever_it_stands) {
    static const char *const FORMS[] = {
        "Hi\n\n```shell\nredis> PING\nPONG\n```\n",
        "Hi\n\n~~~\n> PING\nPONG\n~~~\n",
        "Hi\n\n\n    valkey> PING\n    PONG\n",
        "Hi\n\n\n\t> PING\n\tPONG\n",
        "Hi\n\n{{< example a b >}}\n> PING\nPONG\n{{< /example >}}\n",
        "Hi\n\n{% highlight bash %}\nredis> PING\nPONG\n{% endhighlight %}\n",
        "Hi\n\n<div><pre class=x>\n<b>redis&gt;</b> PING\nPONG</pre></div>\n",
        "Hi\n\n\n127.0.0.1:6379> PING\nPONG\n",
        "Hi\n\n:::tip\n> redis> PING\n> PONG\n",
        "Hi\r\n\r\n\r\n127.0.0.1:6379> PING\r\nPONG",
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        assert_lesson(FORMS[i], "1 note Hi\n4 command PING => PONG\n");
    }
    assert_lesson("Try:\nredis> MGET a\n1) (nil)\n\nDone\n",
                  "1 note Try:\n2 command MGET a => 1) (nil)\n5 note Done\n");
    assert_lesson("1. Try:\n\n    redis> PING\n    PONG\n\n2. Done\n",
                  "1 note 1. Try:\n3 command PING => PONG\n6 note 2. Done\n");
    assert_lesson("{{% redis-cli %}}\nPING\n{{% /redis-cli %}}\nDone",
                  "1 start\n2 command PING\n4 note Done\n");
}

TEST(what_is_not_redis_or_is_not_to_run_is_only_shown) {
    assert_lesson("```norun\nredis> PING\n```\n```redis norun\nPING\n```\n",
                  "2 note redis> PING\n5 note PING\n");
    assert_lesson(
        "```\nmysql> SET a 1\n```\n```sh\n$ set a 1\n> db.find()\n```\n```cli\naz up\n```",
        "2 note mysql> SET a 1\n5 note $ set a 1|> db.find()\n9 note az up\n");
    assert_lesson("Hi\n\n<!--\nredis> PING\n-->\n", "1 note Hi\n");
}

TEST(a_bad_line_in_a_guessed_block_is_remarked_on_and_the_rest_runs) {
    static const char SOURCE[] = "```\nredis> SET a “b”\nOK\nredis> PING\n```\n";
    assert_lesson(SOURCE, "2 note SET a “b”|OK\n4 command PING\n");
    Script *const script = read_valid(SOURCE, FORMAT_LESSON);
    assert_int_equal(script->remarks[0].problem.kind, PROBLEM_CURLY_QUOTE);
    assert_int_equal(script->remarks[0].line, 2);
    script_free(script);
}

TEST(front_matter_gives_at_most_a_title) {
    static const char *const FORMS[][2] = {{"---\ntitle: \"Mine\"\n---\nHi\n", "Mine"},
                                           {"+++\ntitle = 'Mine'\n+++\nHi\n", "Mine"},
                                           {"---\ntitle: x\n---\n# Real\nHi\n", "Real"}};
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        Script *const script = read_valid(FORMS[i][0], FORMAT_LESSON);
        assert_bytes(script->title, FORMS[i][1]);
        assert_int_equal(script->count, 1);
        script_free(script);
    }
    assert_lesson("---\nOnly a rule\n\n---\n", "2 note Only a rule\n");
}

TEST(a_page_keeps_its_words_and_loses_its_looks) {
    assert_lesson(
        "See [this]({{< relref \"a b\" >}}), <b>now</b>. ![a tree](t.png)![](u.png)\n\n"
        "> Note: no question.\n\n| a | b |\n|---|---|\n|  | `2` |\n",
        "1 note See this, now. [a tree]\n3 note Note: no question.\n5 table a │ b| │ 2\n");
}

TEST(what_is_long_becomes_several_screens_and_loses_nothing) {
    char source[4000] = "";
    size_t used = 0;
    for (int i = 0; i < 40; i++) {
        used += (size_t)snprintf(source + used, sizeof source - used, "This is sentence %02d. ", i);
    }
    used += (size_t)snprintf(source + used, sizeof source - used, "\n\n| n |\n|---|\n");
    for (int i = 0; i < 20; i++) {
        used += (size_t)snprintf(source + used, sizeof source - used, "| %d |\n", i);
    }
    Script *const script = read_valid(source, FORMAT_LESSON);
    assert_int_equal(script->count, 5);
    size_t length = 0;
    for (size_t i = 0; i < 3; i++) {
        assert_in_range(text_wrapped_height(script->inputs[i].text, 78), 1, 4);
        assert_true(line_starts_with(script->inputs[i].text, "This is"));
        length += script->inputs[i].text.length + 1;
    }
    assert_int_equal(length, 40 * strlen("This is sentence 00. "));
    assert_bytes(script->inputs[4].text, "n\n13\n14\n15\n16\n17\n18\n19");
    script_free(script);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lesson_reads_alike_from_any_system),
        cmocka_unit_test(only_the_first_top_heading_is_the_title),
        cmocka_unit_test(a_lesson_without_opening_words_starts_on_the_empty_world),
        cmocka_unit_test(a_line_break_is_a_space_except_in_chinese),
        cmocka_unit_test(markup_is_dropped_and_its_text_kept),
        cmocka_unit_test(comments_are_not_shown),
        cmocka_unit_test(a_list_belongs_to_the_paragraph_above_it),
        cmocka_unit_test(an_inner_list_leaves_the_numbering_of_the_outer_alone),
        cmocka_unit_test(paragraphs_of_one_item_do_not_run_together),
        cmocka_unit_test(a_script_may_sit_in_a_list),
        cmocka_unit_test(a_question_ends_with_its_quote),
        cmocka_unit_test(other_code_is_shown_and_not_run),
        cmocka_unit_test(each_fence_is_a_script_or_a_transcript_of_its_own),
        cmocka_unit_test(a_problem_names_the_line_of_the_file),
        cmocka_unit_test(a_question_stays_with_its_predict_across_a_change_of_picture),
        cmocka_unit_test(a_block_that_shows_a_prompt_runs_wherever_it_stands),
        cmocka_unit_test(what_is_not_redis_or_is_not_to_run_is_only_shown),
        cmocka_unit_test(a_bad_line_in_a_guessed_block_is_remarked_on_and_the_rest_runs),
        cmocka_unit_test(front_matter_gives_at_most_a_title),
        cmocka_unit_test(a_page_keeps_its_words_and_loses_its_looks),
        cmocka_unit_test(what_is_long_becomes_several_screens_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
