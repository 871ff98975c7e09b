/* The program without a screen. */
#include "views/shell.h"

TEST(run_prints_only_the_replies) {
    const Output *const out = shell(
        "printf 'SET a 中\\nGET a\\n@repeat 3 INCR a\\nHSET h f 1\\nHGETALL h\\nGET b' | $K run");
    assert_string_equal(out->text, "OK\n\"\\xe4\\xb8\\xad\"\n(error) ERR value is not an integer "
                                   "or out of range\n(integer) 1\n1) \"f\"\n2) \"1\"\n(nil)\n");
    assert_int_equal(out->status, 0);
}

TEST(explain_adds_comments_and_changes_no_reply) {
    assert_contains(shell("echo 'SET a 10000' | $K run --explain")->text,
                    "keeps only the number: int.\n");
    assert_contains(shell("echo 'SET a 10000' | $K --lang zh run --explain")->text, "只存数值");
    assert_int_equal(
        shell("$K run rehash >plain && $K run rehash --explain | grep -v '^#' | cmp - plain")
            ->status,
        0);
}

TEST(events_are_json_lines_with_the_agreed_fields) {
    assert_contains(
        shell("printf 'SET k v PX 5\\n@wait 10ms\\nGET k' | $K run --events")->text,
        "\"us\":10001,\"kind\":\"expire.delete\",\"key\":\"k\",\"by\":\"lazy\",\"late_ms\":5}\n");
    assert_contains(shell("printf '%%s' 'SET \"\\xff\" 1' | $K run --events")->text,
                    "\"key\":\"\\\\xff\"");
    assert_contains(shell("printf '%%s' 'SET \"\\xc2\\x9b\" 1' | $K run --events")->text,
                    "\"key\":\"\\u009B\"");
}

TEST(events_keep_quotes_line_ends_and_long_values) {
    assert_contains(shell("printf '%%s' 'SET \"a\\\"\\\\\\r\\n键\" 1' | $K run --events")->text,
                    "\"key\":\"a\\\"\\\\\\r\\n键\"");
    assert_contains(shell("printf '%%s' 'SET \"\\t键\" 1' | $K run --events")->text,
                    "\"key\":\"\\t键\"");
    assert_contains(shell("printf 'SET %%03000d 1' 7 | $K run --events")->text,
                    "0007 1\",\"resp\":\"+OK\\r\\n\"}\n");
}

TEST(a_seed_option_replaces_only_the_opening_directive) {
    const Output *const out = shell("printf '@seed 5\\nPING\\n@seed 6' | $K run --events --seed 9");
    assert_contains(out->text, "\"seed\":9");
    assert_lacks(out->text, "\"seed\":5");
    assert_contains(out->text, "\"seed\":6");
}

TEST(frame_prints_a_screen_of_the_size_asked_for) {
    assert_string_equal(shell("$K frame rehash --step 9 --size 100x30 | wc -l")->text, "30\n");
    assert_int_equal(shell("$K frame rehash --step last >a && $K frame rehash --step "
                           "99999999999999999999 | cmp - a")
                         ->status,
                     0);
    assert_int_equal(shell("$K frame timers --ascii | LC_ALL=C grep '[^ -~]'")->status, 1);
    assert_contains(shell("LC_ALL= LANG=zh_CN.UTF-8 $K frame skiplist --screen 1")->text, "排行榜");
}

TEST(check_says_what_differs) {
    const Output *const out = shell("printf 'redis> INCR a\\n(integer) 2\\n@expect rehash.start' "
                                    ">t.redis; $K check rehash t.redis");
    assert_contains(out->text,
                    "t.redis:1: INCR a\n  expected:\n    (integer) 2\n  got:\n    (integer) 1\n");
    assert_contains(out->text, "t.redis:3: @expect rehash.start");
    assert_int_equal(out->status, 1);
    assert_int_equal(shell("$K check " PROJECT_DIR "/lessons/zh/31-rehash.md")->status, 0);
}

TEST(lessons_lists_each_name_first) {
    assert_string_equal(shell("$K lessons | cut -d' ' -f1 | head -5")->text,
                        "tour\nkeys\nttl\ndatabases\ntransactions\n");
}

TEST(a_bad_script_gets_its_line_and_runs_nothing) {
    const Output *const out = shell("printf 'PING\\n@wait soon' >bad.redis; $K run bad.redis 2>&1");
    assert_contains(out->text, "bad.redis:2: soon is not a duration");
    assert_lacks(out->text, "PONG");
    assert_int_equal(out->status, 2);
}

TEST(bad_usage_is_named) {
    static const char *const CASES[][2] = {
        {"rnu", "Did you mean run?"},
        {"run --bogus", "no option --bogus"},
        {"run --seed", "--seed needs a value"},
        {"run --seed x", "x is not a seed"},
        {"run --profile 9", "no profile 9"},
        {"--lang fr", "en or zh"},
        {"play", "needs a lesson"},
        {"run a b", "b is one argument too many"},
        {"frame 1 --step 0", "--step is"},
        {"frame 1 --size 80", "--size is"},
        {"play 1 --events", "goes with `keystep run`"},
        {"play rehsah", "Did you mean rehash?"},
        {"run .", "This folder has no dump.rdb"},
        {"play 1", "needs a terminal"},
        {"run 1 >/dev/full", "Cannot write"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Output *const out = shell("$K 2>&1 </dev/null %s", CASES[i][0]);
        assert_contains(out->text, CASES[i][1]);
        assert_int_equal(out->status, 2);
    }
}

TEST(help_and_version) {
    assert_contains(shell("$K --help")->text, "keystep frame");
    assert_contains(shell("$K --version")->text, "keystep 0.");
}

TEST(folding_changes_neither_a_reply_nor_a_line_number) {
    static const char SCRIPT[] = "printf 'SET a 1\\r\\n\\r\\n# note\\r\\n  INCR a\\r\\n@quiet INCR "
                                 "a\\nINCR a\\n\\nSETRANGE b 9999999 x\\nGET a'";
    const Output *const output = shell("%s | $K run --memory 4 2>&1", SCRIPT);
    assert_contains(output->text, "OK\n(integer) 2\n(integer) 3\n(integer) 4\n<stdin>:8: ");
    assert_int_equal(output->status, 2);
}

TEST(a_closed_pipe_ends_a_run_quietly) {
    assert_string_equal(
        shell("echo '@repeat 10000000 INCR n' | $K run --events 2>errors | head -c 1; cat errors")
            ->text,
        "{");
}

TEST(a_client_past_the_limit_is_refused_at_its_line) {
    const Output *const output =
        shell("(echo PING; seq 10001 | sed 's/^/@client c/') | $K run 2>&1");
    assert_contains(output->text, "<stdin>:10002: At most 10,000 clients");
    assert_int_equal(output->status, 2);
}

TEST(under_ulimit_the_world_is_smaller_and_says_when_it_is_full) {
#ifdef KEYSTEP_ARENA_MODE /* which only a build with sanitizers sets */
    print_message("Skipped: the sanitizer needs terabytes of address space.\n");
    skip();
#else
    const Output *const output =
        shell("ulimit -v 100000; printf 'PING\\n@repeat 10000000 SET k{i} v' | $K run 2>&1");
    assert_contains(output->text,
                    "PONG\n<stdin>:2: This would take the simulated world past its memory limit");
    assert_int_equal(output->status, 2);
#endif
}

/* As on real servers: a string wakes nobody, and neither does a list that takes its place. */
TEST(a_script_that_leaves_a_client_blocked_says_so) {
    const Output *const output = shell("printf 'BLPOP a 0\\n@client b\\nRPUSH l 1\\nMULTI\\nSET a "
                                       "v\\nSORT l STORE a\\nEXEC\\n' | $K run 2>&1");
    assert_contains(output->text, "client main still blocked in BLPOP a 0");
    assert_int_equal(output->status, 0);
}

TEST(a_reply_is_not_called_true_where_it_was_not_judged) {
    const char *const text =
        shell("printf 'redis> BF.EXISTS f a\\n(integer) 1\\n' | $K check -")->text;
    assert_contains(text, "1 failed");
    assert_lacks(text, "true in");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(run_prints_only_the_replies),
        cmocka_unit_test(explain_adds_comments_and_changes_no_reply),
        cmocka_unit_test(events_are_json_lines_with_the_agreed_fields),
        cmocka_unit_test(events_keep_quotes_line_ends_and_long_values),
        cmocka_unit_test(a_seed_option_replaces_only_the_opening_directive),
        cmocka_unit_test(frame_prints_a_screen_of_the_size_asked_for),
        cmocka_unit_test(check_says_what_differs),
        cmocka_unit_test(lessons_lists_each_name_first),
        cmocka_unit_test(a_bad_script_gets_its_line_and_runs_nothing),
        cmocka_unit_test(bad_usage_is_named),
        cmocka_unit_test(help_and_version),
        cmocka_unit_test(folding_changes_neither_a_reply_nor_a_line_number),
        cmocka_unit_test(a_closed_pipe_ends_a_run_quietly),
        cmocka_unit_test(a_client_past_the_limit_is_refused_at_its_line),
        cmocka_unit_test(under_ulimit_the_world_is_smaller_and_says_when_it_is_full),
        cmocka_unit_test(a_script_that_leaves_a_client_blocked_says_so),
        cmocka_unit_test(a_reply_is_not_called_true_where_it_was_not_judged),
    };
    return cmocka_run_group_tests(tests, shell_enter, shell_leave);
}
