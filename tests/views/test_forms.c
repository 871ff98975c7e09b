/* The forms that people's files take, each with its right result. */
#include "views/shell.h"

#define FORMS PROJECT_DIR "/tests/forms/"

TEST(each_form_runs_and_passes) {
    static const char *const CASES[][3] = {
        {"fence-tagged-shell.md", "(integer) 1\n(integer) 2\n", " 2 passed, 0 failed\n"},
        {"shortcode-block.md", "OK\n\"cat\"\n", " 2 passed, 0 failed\n"},
        {"indented-block.md", "OK\n(integer) 4\n", " 2 passed, 0 failed\n"},
        {"fence-without-prompts.md", "(integer) 2\n(integer) 2\n", "nothing to check"},
        {"front-matter.md", "OK\n", "nothing to check"},
        {"bare-prompt.redis", "(integer) 2\n\"intset\"\n", " 2 passed, 0 failed\n"},
        {"mixed-prompts.redis", "OK\n\"Oslo\"\n", " 2 passed, 0 failed\n"},
        {"named-prompt.redis", "OK\n(integer) 2\n", " 2 passed, 0 failed\n"},
        {"commands-above-a-prompt.redis", "OK\nOK\n\"2\"\n", "nothing to check"},
        {"trailing-comment.redis", "(integer) 1\n(integer) 2\n(integer) -1\n", " 3 passed, 0"},
        {"hash-that-is-data.redis",
         "(integer) 2\n1) \"1\"\n2) (nil)\n3) \"2\"\n4) (nil)\nOK\n\"#fff\"\n", " 4 passed, 0"},
        {"comment-after-reply.redis", "(integer) 0\n", " 1 passed, 0 failed\n"},
        {"other-reply-styles.redis", "OK\n(integer) 2\n(integer) 1\n",
         " 2 passed, 0 failed, 1 not"},
        {"prose-between-commands.redis", "OK\n\"v\"\n", " 2 passed, 0 failed\n"},
        {"shell-prompt-after-quit.redis", "PONG\n", " 1 passed, 0 failed\n"},
        {"blocking-timeout.redis", "(nil)\nOK\n\"1\"\n", " 3 passed, 0 failed\n"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_string_equal(shell("$K run " FORMS "%s 2>&1", CASES[i][0])->text, CASES[i][1]);
        assert_string_equal(shell("sed 's/$/\\r/' " FORMS "%s >crlf-%s; $K run crlf-%s 2>&1",
                                  CASES[i][0], CASES[i][0], CASES[i][0])
                                ->text,
                            CASES[i][1]);
        const Output *const out = shell("$K check " FORMS "%s", CASES[i][0]);
        assert_contains(out->text, CASES[i][2]);
        assert_int_equal(out->status, 0);
    }
    const Output *const out = shell("$K run " FORMS "synopsis-in-redis-fence.md 2>&1");
    assert_contains(out->text, "synopsis-in-redis-fence.md:9: ");
    assert_int_equal(out->status, 2);
}

TEST(a_post_has_its_real_title_and_its_table_is_a_table) {
    const char *const screen = shell("$K frame " FORMS "front-matter.md --step 1")->text;
    assert_contains(screen, " Real title ");
    assert_contains(screen, "┌───┬───┐\n│ a │ b │\n├───┼───┤\n│ 1 │ 2 │\n└───┴───┘\n");
    assert_contains(shell("$K export " FORMS "front-matter.md --format md")->text,
                    "| a | b |\n|---|---|\n| 1 | 2 |\n");
}

TEST(a_file_with_nothing_to_run_says_why) {
    static const char *const CASES[][3] = {
        {"a.redis", "# only this", "it has no command"},
        {"a.txt", "This is the first line.\\nIt is all prose.", "no line is a Redis command"},
        {"a.md", "# Title\\nWords.", "no code block"},
        {"a.md", "```sh\\nSET a 1\\n```", "a.md:2: Not run: this block has no prompt"},
        {"a.md", "```c\\nint a;\\n```", "of its 1 code block, none"}};
    for (size_t i = 0; i < 2 * COUNT_OF(CASES); i++) {
        const char *const *const file = CASES[i / 2];
        const Output *const out = shell("printf '%s' >%s; $K %s %s 2>&1", file[1], file[0],
                                        i % 2 == 0 ? "run" : "check", file[0]);
        assert_contains(out->text, file[2]);
        assert_int_equal(out->status, 2);
    }
}

TEST(run_ends_by_naming_what_it_guessed_and_what_it_does_not_simulate) {
    const Output *const out =
        shell("printf 'SADD s a # b\\nxadd s * f v\\nXADD s * f v\\nJSON.GET j"
              "\\nBLPOP q 0\\nPING' | $K run 2>&1 >/dev/null");
    assert_contains(out->text, "<stdin>:1: The # or // here was taken as data");
    assert_contains(out->text, "1 command after it did not run");
    assert_contains(out->text, "not simulated: XADD (2 times), JSON.GET.\n");
    assert_int_equal(out->status, 0);
    assert_contains(shell("printf 'Get started\\n> PING' | $K frame - --step 1")->text,
                    "“Get started” was taken as prose");
}

TEST(check_says_in_which_versions_a_reply_is_true) {
    assert_contains(
        shell("printf '> HSET h f v\\n> OBJECT ENCODING h\\n\"ziplist\"' | $K check -")->text,
        "true in 3.0 and 6.2.\n");
    assert_contains(shell("printf '> PING\\nPANG' | $K frame -")->text,
                    "The text has another reply: PANG");
    assert_lacks(shell("printf '> PING\\nPANG' | $K check -")->text, "true in");
}

TEST(a_count_prints_every_reply) {
    assert_string_equal(shell("echo '2 INCR n' | $K run")->text, "(integer) 1\n(integer) 2\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_runs_and_passes),
        cmocka_unit_test(a_post_has_its_real_title_and_its_table_is_a_table),
        cmocka_unit_test(a_file_with_nothing_to_run_says_why),
        cmocka_unit_test(run_ends_by_naming_what_it_guessed_and_what_it_does_not_simulate),
        cmocka_unit_test(check_says_in_which_versions_a_reply_is_true),
        cmocka_unit_test(a_count_prints_every_reply),
    };
    return cmocka_run_group_tests(tests, shell_enter, shell_leave);
}
