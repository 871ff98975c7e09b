/* What the pictures and sentences of clients say about this run in particular. */
#include "views/viewer.h"

static void assert_ends_with(const char *script, const char *words, const char *not_these) {
    Viewer *const v = viewer_open(script);
    const char *const screen = look_at_end(v);
    assert_contains(screen, words);
    assert_lacks(screen, not_these);
    viewer_close(v);
}

TEST(a_queued_command_says_what_its_key_still_holds) {
    assert_ends_with("SET a 7\nMULTI\nGET a\nINCR a",
                     "number 2 in the queue. It has not run, so a still holds 7", "holds 8");
    assert_ends_with("SET a 7\n@show client\nMULTI\nINCR a", "number 1 in the queue",
                     "still holds");
}

TEST(exec_counts_its_failures) {
    assert_ends_with("SET a x\nMULTI\nINCR a\nINCR b\nEXEC", "2 queued commands, and 1 failed",
                     "ran nothing");
}

TEST(a_refusal_gives_its_cause) {
    assert_ends_with("SELECT 16", "numbered from 0 to 15", "It is written");
    assert_ends_with("EXEC", "no transaction open", "It is written");
}

TEST(the_wire_lists_only_the_types_that_it_carries) {
    assert_ends_with("@show wire\nDECR n", ": integer", "- error");
    assert_ends_with("@show wire\nHSET h f v\nHGETALL h", "% map", "~ set");
}

TEST(a_pipeline_labels_each_of_its_commands) {
    assert_ends_with("@show loop\n@client cy 5ms\n@pipeline\nINCR a\nINCR b\n@end",
                     "INCR a→1  INCR b→1", "2 round trips");
}

TEST(neighbouring_ready_sockets_each_get_a_mark) {
    assert_ends_with(
        "@show pollers\n@idle 500\n@together\n@client ann 1ms\nPING\n@client bob 1ms\nPING\n@end",
        "●●", "●●●");
}

TEST(a_ping_says_how_long_it_was_held_up) {
    Viewer *const v =
        viewer_open("@together\n@client ann 1ms\nDEBUG SLEEP 0.1\n@client bob 2ms\nPING\n@end");
    assert_contains(look_at(v, EVENT_REPLY, 2), "had to wait 99 ms");
    viewer_close(v);
}

TEST(a_large_window_shows_what_each_waiter_asked) {
    Viewer *const v = viewer_open("@client ann\nBLPOP q 0\n@show blocking\n@wait 2s");
    assert_lacks(look_at_end(v), "has waited");
    v->width = 200;
    v->height = 50;
    assert_contains(look(v), "has waited 2 s");
    viewer_close(v);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_queued_command_says_what_its_key_still_holds),
        cmocka_unit_test(exec_counts_its_failures),
        cmocka_unit_test(a_refusal_gives_its_cause),
        cmocka_unit_test(the_wire_lists_only_the_types_that_it_carries),
        cmocka_unit_test(a_pipeline_labels_each_of_its_commands),
        cmocka_unit_test(neighbouring_ready_sockets_each_get_a_mark),
        cmocka_unit_test(a_ping_says_how_long_it_was_held_up),
        cmocka_unit_test(a_large_window_shows_what_each_waiter_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
