/* Named clients: blocking, the event loop, crashes, and an application's traffic. Each script
 * carries its own expectations. */
#include "script/read.h"
#include "support/testing.h"
#include "world/check.h"

static void fail_on(void *user, const Input *input, const char *actual) {
    (void)user;
    fail_msg("line %zu: got %s", input->line, actual == NULL ? "no such event" : actual);
}

static void holds(const char *text) {
    Script *const script = script_read(bytes_of(text), FORMAT_SCRIPT);
    assert_int_equal(script->problem.kind, PROBLEM_NONE);
    assert_true(check_script(script, run_options(script->profile, 1), fail_on, NULL).passed > 0);
    script_free(script);
}

TEST(two_incrs_give_two_but_get_then_set_loses_one) {
    holds("@together\n@client a 1ms\nredis> INCR n\n@client b 1ms\nredis> INCR n\n@end\n"
          "redis> GET n\n\"2\"\n"
          "@together\n@client a\nredis> GET n\nredis> SET n {reply+1}\n"
          "@client b\nredis> GET n\nredis> SET n {reply+1}\n@end\nredis> GET n\n\"3\"\n");
}

TEST(a_pipeline_pays_for_one_round_trip) {
    holds("@client a 5ms\n@together\n@repeat 3 PING\n@end\n@expect together.end passes=3\n"
          "@pipeline\n@repeat 3 PING\n@end\n@expect together.end passes=1 spent_us=10012\n");
}

TEST(del_stalls_the_next_client_and_unlink_does_not) {
    holds("@repeat 30000 SADD a m{i}\nCOPY a b\n"
          "@together\nDEL a\n@client c 1ms\nPING\n@end\n@expect slowlog.add command=DEL\n"
          "@expect loop.poll waited_us=14010\n"
          "@together\n@client main\nUNLINK b\n@client c\nPING\n@end\n"
          "@expect lazyfree.queue pieces=30000\n@expect together.end spent_us=2010\n");
}

TEST(epoll_examines_only_what_is_ready) {
    holds("@idle 500\n@client a 1ms\nPING\n@expect loop.poll select=501 poll=501 epoll=1\n"
          "@idle 2000\nPING\n@expect loop.poll select=0 poll=2001 epoll=1\n");
}

TEST(io_threads_wake_only_for_two_clients_each) {
    holds("@config io-threads 2\n@together\nPING\n@client b\nPING\n@client c\nPING\n@end\n"
          "@expect loop.write clients=3 threads=1\n"
          "@together\nPING\n@client b\nPING\n@client d\nPING\n@client e\nPING\n@end\n"
          "@expect loop.write clients=4 threads=2\n");
}

TEST(a_blocked_clients_next_command_waits_its_turn) {
    holds("@client a\nredis> BLPOP q 0\n1) \"q\"\n2) \"y\"\nredis> GET later\n\"set\"\n"
          "@client b\nredis> BLPOP q 0.5\n(nil)\n"
          "@client main\nredis> SET later set\nOK\nredis> LPUSH q y\n(integer) 1\n"
          "@wait 1s\n@expect block.wake client=b reason=timeout\n");
}

TEST(a_woken_client_takes_the_ready_key_until_7_2_takes_its_first) {
    holds("@profile 7.0\n@client a\nredis> BLPOP k1 k2 0\n1) \"k2\"\n2) \"x\"\n"
          "@client main\nredis> MULTI\nredis> RPUSH k2 x\nredis> RPUSH k1 x\nredis> EXEC\n"
          "@profile 7.2\n@client a\nredis> BLPOP k1 k2 0\n1) \"k1\"\n2) \"x\"\n"
          "@client main\nredis> MULTI\nredis> RPUSH k2 x\nredis> RPUSH k1 x\nredis> EXEC\n");
}

TEST(ties_go_to_the_client_that_was_given_a_command_first) {
    holds("@client a\n@client b\n@client c\n@together\n"
          "@client c 2ms\nRPUSH q c\n@client a 1ms\n@wait 1ms\nRPUSH q a\n"
          "@client d 1ms\nRPUSH q d\n@client b 2ms\nRPUSH q b\n"
          "@client gone 1ms\nRPUSH q gone\n@disconnect\n@end\n@client main\n"
          "redis> LRANGE q 0 -1\n1) \"d\"\n2) \"c\"\n3) \"a\"\n4) \"b\"\n");
}

TEST(waits_time_out_by_deadline_and_then_by_arrival) {
    holds("@client a\nBLPOP q 3\n@client b\nBLPOP q 1\nRPUSH order b\n"
          "@client c\nBLPOP served 1\n@client d\nBLPOP q 2\nRPUSH order d\n"
          "@client main\nRPUSH served x\n@client e\nBLPOP q 1\nRPUSH order e\n"
          "@client main\n@wait 2500ms\nredis> LRANGE order 0 -1\n1) \"b\"\n2) \"e\"\n3) \"d\"\n"
          "@wait 1s\n@expect block.wake client=a reason=timeout\n");
}

TEST(unblocking_and_disconnecting_end_a_wait) {
    holds("@client a\nredis> BLPOP q 0\n(error) UNBLOCKED client unblocked via CLIENT UNBLOCK\n"
          "@client b\nredis> BLPOP q 0\n@disconnect\n"
          "@client main\nredis> CLIENT UNBLOCK 1 ERROR\n(integer) 1\n"
          "redis> RPUSH q x\nredis> LLEN q\n(integer) 1\n");
}

TEST(a_watched_key_that_dies_spoils_the_transaction) {
    holds("redis> SET k v PX 5\nredis> WATCH k\n@wait 10ms\nredis> MULTI\nredis> EXEC\n(nil)\n");
}

TEST(equal_ttls_overload_the_database_and_jitter_does_not) {
    holds("@repeat 1000 SET item:{i} row EX 3\n@traffic ttl=3s\n@wait 5s\n"
          "@expect cache.second overloaded=true\n@seed 1\n"
          "@repeat 1000 SET item:{i} row PX {rand 3000 9000}\n@traffic ttl=3s jitter=6s\n"
          "@wait 3s\n@wait 1s\n@expect cache.second overloaded=false\n");
}

TEST(a_block_that_is_never_ended_is_a_fault_of_the_file) {
    Script *const script = script_read(bytes_of("PING\n@together\nPING\n"), FORMAT_SCRIPT);
    assert_true(script->problem.kind == PROBLEM_UNENDED && script->problem.line == 2);
    script_free(script);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_incrs_give_two_but_get_then_set_loses_one),
        cmocka_unit_test(a_pipeline_pays_for_one_round_trip),
        cmocka_unit_test(del_stalls_the_next_client_and_unlink_does_not),
        cmocka_unit_test(epoll_examines_only_what_is_ready),
        cmocka_unit_test(io_threads_wake_only_for_two_clients_each),
        cmocka_unit_test(a_blocked_clients_next_command_waits_its_turn),
        cmocka_unit_test(a_woken_client_takes_the_ready_key_until_7_2_takes_its_first),
        cmocka_unit_test(ties_go_to_the_client_that_was_given_a_command_first),
        cmocka_unit_test(waits_time_out_by_deadline_and_then_by_arrival),
        cmocka_unit_test(unblocking_and_disconnecting_end_a_wait),
        cmocka_unit_test(a_watched_key_that_dies_spoils_the_transaction),
        cmocka_unit_test(equal_ttls_overload_the_database_and_jitter_does_not),
        cmocka_unit_test(a_block_that_is_never_ended_is_a_fault_of_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
