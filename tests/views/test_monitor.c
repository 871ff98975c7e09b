/* A MONITOR log, played with its clients, databases and gaps. */
#include "views/shell.h"

#define LOG PROJECT_DIR "/tests/forms/monitor.log"

TEST(a_log_keeps_its_clients_databases_and_times) {
    assert_string_equal(shell("$K run " LOG " 2>&1")->text, "OK\n\"7\"\n(nil)\n(nil)\n");
    const char *const events = shell("$K run --events " LOG)->text;
    assert_contains(events,
                    "\"us\":200000,\"kind\":\"command.start\",\"client\":\"127.0.0.1:50003\"");
    assert_contains(events, "\"command\":\"SET code 7 PX 300\"");
    assert_contains(events, "\"at_ms\":1767225600300");
}

TEST(a_log_may_come_as_it_was_copied_from_a_terminal) {
    assert_string_equal(shell("{ echo '127.0.0.1:6379> MONITOR'; cat " LOG
                              "; echo '^C'; } | sed 's/$/\\r/' | $K run")
                            ->text,
                        "OK\n\"7\"\n(nil)\n(nil)\n");
    const Output *const out = shell("head -c 100 " LOG " | $K run 2>&1");
    assert_contains(out->text, "<stdin>:3: ");
    assert_int_equal(out->status, 2);
}

TEST(one_socket_may_have_several_clients_and_a_select_may_be_queued) {
    assert_string_equal(
        shell("printf '1700000000.000000 [%%s unix:/s] %%s\\n' 0 '\"blpop\" \"q\" \"0\"' "
              "0 '\"lpush\" \"q\" \"a b\"' 0 '\"multi\"' 0 '\"incr\" \"n\"' "
              "2 '\"select\" \"2\"' 2 '\"exec\"' 2 '\"dbsize\"' | $K run")
            ->text,
        "(integer) 1\n1) \"q\"\n2) \"a b\"\nOK\nQUEUED\nQUEUED\n1) (integer) 1\n2) OK\n"
        "(integer) 0\n");
}

TEST(a_log_may_have_more_clients_than_can_be_connected_at_once) {
    assert_string_equal(shell("seq 12000 | sed 's/.*/1700000000.000000 [0 h:&] \"incr\" \"n\"/' | "
                              "$K run | tail -1")
                            ->text,
                        "(integer) 12000\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_keeps_its_clients_databases_and_times),
        cmocka_unit_test(a_log_may_come_as_it_was_copied_from_a_terminal),
        cmocka_unit_test(one_socket_may_have_several_clients_and_a_select_may_be_queued),
        cmocka_unit_test(a_log_may_have_more_clients_than_can_be_connected_at_once),
    };
    return cmocka_run_group_tests(tests, shell_enter, shell_leave);
}
