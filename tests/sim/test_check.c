/* Holding a script to its expected replies and its @expect lines. */
#include "world/alike.h"
#include "world/check.h"

#include "host/host_memory.h"
#include "script/read.h"
#include "sim/reading.h"
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>

static void print_failure(void *out, const Input *input, const char *actual) {
    fprintf(out, "%zu: %s", input->line, actual == NULL ? "no such event\n" : actual);
}

/* `failures` has the line of each, and the reply that came instead. */
static void assert_check(const char *source, size_t passed, const char *failures) {
    Script *const script = read_valid(source, FORMAT_SCRIPT);
    char *text = NULL;
    size_t length = 0;
    FILE *const out = must(open_memstream(&text, &length));
    const CheckResult result =
        check_script(script, run_options(script->profile, script->seed), print_failure, out);
    fclose(out);
    assert_string_equal(text, failures);
    assert_int_equal(result.passed, passed);
    assert_int_equal(result.failed > 0, length > 0);
    assert_int_equal(result.problem.kind, PROBLEM_NONE);
    free(text);
    script_free(script);
}

TEST(a_wrong_reply_is_reported_and_the_check_goes_on) {
    assert_check("redis> SET k v\nOK\nredis> GET k\n\"V\"\nredis> GET k\n\"v\"\n", 2, "3: \"v\"\n");
    assert_check("redis> MGET a b\n1) (nil)\n", 0, "1: 1) (nil)\n2) (nil)\n");
    assert_check("redis> PING\nPONG\nPONG\n", 0, "1: PONG\n");
}

TEST(a_command_with_nothing_under_it_is_not_judged) {
    assert_check("redis> SET k v\nredis> @quiet GET k\n\"v\"\n", 1, "");
    assert_check("GET k\n", 0, "");
}

TEST(layout_and_comments_in_a_reply_do_not_count) {
    assert_check("redis> MGET a b\r\n   1) (nil)  \r\n\r\n# why\r\n2) (nil)\r\n"
                 "redis> nope a\r\n"
                 "(error) ERR unknown command 'nope', with args beginning with: 'a'\r\n"
                 "redis> KEYS *\r\n(empty list or set)",
                 3, "");
}

TEST(chinese_may_be_written_as_redis_cli_or_the_screen_shows_it) {
    assert_check("redis> SET 名 张\nredis> GET 名\n\"\\xe5\\xbc\\xa0\"\nredis> GET 名\n\"张\"\n"
                 "redis> GET 名\n\"李\"\n",
                 2, "6: \"\\xe5\\xbc\\xa0\"\n");
}

TEST(members_may_come_in_any_order) {
    assert_check("redis> SADD s a b\nredis> SMEMBERS s\n1) \"b\"\n2) \"a\"\n"
                 "redis> SMEMBERS s\n1) \"a\"\n2) \"a\"\n",
                 1, "5: 1) \"a\"\n2) \"b\"\n");
    assert_check("redis> SADD s a\nredis> SMEMBERS s\n\"a\"\n", 0, "2: 1) \"a\"\n");
}

TEST(pairs_may_move_but_not_come_apart) {
    assert_check("redis> HSET h a 1 b 2\n"
                 "redis> HGETALL h\n1) \"b\"\n2) \"2\"\n3) \"a\"\n4) \"1\"\n"
                 "redis> HGETALL h\n1) \"a\"\n2) \"2\"\n3) \"b\"\n4) \"1\"\n",
                 1, "7: 1) \"a\"\n2) \"1\"\n3) \"b\"\n4) \"2\"\n");
}

TEST(a_promised_order_must_hold) {
    assert_check("redis> ZADD z 1 a 2 b\nredis> ZRANGE z 0 -1\n1) \"b\"\n2) \"a\"\n", 0,
                 "2: 1) \"a\"\n2) \"b\"\n");
}

TEST(an_expect_needs_one_event_with_all_its_fields) {
    assert_check("SADD \"S 1\" 1\nSADD \"S 1\" x\n"
                 "@expect encoding.convert\n"
                 "@expect ENCODING.convert Key=\"S 1\" from=INTSET to=listpack\n"
                 "@expect encoding.convert key=\"s 1\"\n"
                 "@expect encoding.convert from=intset to=hashtable\n"
                 "@expect rehash.done\n",
                 2, "5: no such event\n6: no such event\n7: no such event\n");
    assert_check("@repeat 2 SET k{i} v EX {i}\n@expect deadline.set key=k2 in_ms=2000\n"
                 "@expect deadline.set key=k1 in_ms=2000\n",
                 1, "3: no such event\n");
}

TEST(an_expect_reads_every_type_of_field) {
    assert_check("CONFIG SET zset-max-listpack-entries 0\nZADD z 1.5 a=b\nZADD z 2 c\n"
                 "@expect skiplist.compare member=a=b score=1.5 forward=true level=1\n"
                 "@expect skiplist.compare forward=false\n",
                 1, "5: no such event\n");
}

TEST(an_expect_is_about_the_latest_action) {
    assert_check("@expect command.start\n"
                 "SET k v PX 50\n@show heap\n@expect deadline.set key=k\n"
                 "@wait 1s\n@expect deadline.set\n"
                 "@expect expire.delete key=k by=active late_ms=50\n"
                 "@expect timer.fire timer=heap key=k late_ms=0\n",
                 3, "1: no such event\n6: no such event\n");
}

TEST(an_expect_sees_the_events_of_directives_too) {
    assert_check("PING\n@expect world.start\n@seed 7\n@expect world.start seed=7\n"
                 "@client a\n@expect client.switch client=a\nPING\n@expect client.switch\n",
                 2, "2: no such event\n8: no such event\n");
}

TEST(the_memory_limit_ends_a_check_at_its_line) {
    Script *const script = read_valid(
        "redis> PING\nPONG\nredis> SETRANGE k 9000000 x\nredis> PING\nPONG\n", FORMAT_SCRIPT);
    RunOptions options = run_options(script->profile, script->seed);
    options.memory_limit = 1 << 20;
    const CheckResult result = check_script(script, options, print_failure, stderr);
    assert_int_equal(result.problem.kind, PROBLEM_MEMORY_LIMIT);
    assert_int_equal(result.problem.line, 3);
    assert_int_equal(result.passed, 1);
    script_free(script);
}

/* `directive` is a line that the file itself need not have, or empty. */
static void assert_case_after(const char *directive, const char *path, size_t replies) {
    static char source[1 << 16];
    FILE *const file = must(fopen(path, "rb"));
    const size_t start = (size_t)snprintf(source, sizeof source, "%s", directive);
    source[start + fread(source + start, 1, sizeof source - start - 1, file)] = '\0';
    assert_true(feof(file));
    fclose(file);
    assert_check(source, replies, "");
}

static void assert_case(const char *path, size_t replies) {
    assert_case_after("", path, replies);
}

TEST(transcripts_that_tell_redis_8_8_from_valkey_pass) {
    static const char *const PROFILES[] = {"8.8", "valkey-9.1"};
    static const struct {
        const char *name;
        size_t replies;
    } CASES[] = {{"dead-field", 9},
                 {"embstr-limit", 8},
                 {"embstr-rename-expire", 10},
                 {"field-revival", 7},
                 {"field-ttl-order", 9},
                 {"field-ttl-rounding", 5},
                 {"no-shared-integers", 8},
                 {"past-deadline", 5},
                 {"table-shrink", 6},
                 {"unlock", 7}};
    for (size_t i = 0; i < COUNT_OF(PROFILES) * COUNT_OF(CASES); i++) {
        const char *const profile = PROFILES[i % COUNT_OF(PROFILES)];
        char directive[32];
        char path[512];
        (void)snprintf(directive, sizeof directive, "@profile %s\n", profile);
        (void)snprintf(path, sizeof path, "%s/tests/cases/%s.%s.redis", PROJECT_DIR,
                       CASES[i / COUNT_OF(PROFILES)].name, profile);
        assert_case_after(directive, path, CASES[i / COUNT_OF(PROFILES)].replies);
    }
}

TEST(transcripts_recorded_from_redis_pass) {
    assert_case(PROJECT_DIR "/tests/cases/embstr-to-raw.redis", 22);
    assert_case(PROJECT_DIR "/tests/cases/blpop-key-order.redis", 12);
    assert_case(PROJECT_DIR "/tests/cases/cascade-update.redis", 9);
    assert_case(PROJECT_DIR "/tests/cases/dbsize-vs-keys.redis", 12);
    assert_case(PROJECT_DIR "/tests/cases/encodings-3.0.redis", 45);
    assert_case(PROJECT_DIR "/tests/cases/volatile-lru-oom.redis", 15);
    assert_case(PROJECT_DIR "/tests/cases/expire-gt-lt.redis", 15);
    assert_case(PROJECT_DIR "/tests/cases/intset-threshold.redis", 14);
    assert_case(PROJECT_DIR "/tests/cases/set-clears-ttl.redis", 19);
    assert_case(PROJECT_DIR "/tests/cases/never-in-3.0.redis", 13);
    assert_case(PROJECT_DIR "/tests/cases/defaults-and-compression.redis", 4);
    assert_case(PROJECT_DIR "/tests/cases/shared-integer-idle-time.redis", 6);
    assert_case(PROJECT_DIR "/tests/cases/watch-a-dead-key-6.2.redis", 6);
    assert_case(PROJECT_DIR "/tests/cases/zadd-gt-both-encodings.redis", 22);
}

TEST(a_restart_goes_by_redis_conf) {
    assert_check("redis> CONFIG SET appendonly yes\n@wait 1s\nredis> SET k v\n@wait "
                 "2s\n@crash\n@expect server.restart aof_unread=true lost=1\nredis> GET k\n(nil)\n",
                 2, "");
    assert_check("redis> CONFIG SET appendonly yes\nredis> CONFIG REWRITE\n@wait 1s\nredis> SET k "
                 "v\n@wait 2s\n@crash\nredis> GET k\n\"v\"\n",
                 1, "");
    assert_check("redis> SET k v\nredis> SAVE\n@config appendonly yes\n@crash\n@expect "
                 "server.restart rdb_unread=true keys=0\n",
                 1, "");
    assert_check("@config save 5 1\nredis> SET k v\n@wait 7s\n@expect rdb.done\n@config hz "
                 "50\nredis> CONFIG GET hz\n1) \"hz\"\n2) \"10\"\n",
                 2, "");
}

TEST(any_order_passes_after_a_cursor_in_a_draw_and_inside_a_transaction) {
    static const char *const EITHER_WAY[] = {
        "redis> SSCAN s 0\n1) \"0\"\n2) 1) \"%c\"\n   2) \"%c\"\n",
        "redis> HSCAN h 0\n1) \"0\"\n2) 1) \"%c\"\n   2) \"1\"\n   3) \"%c\"\n   4) \"1\"\n",
        "redis> SPOP s 2\n1) \"%c\"\n2) \"%c\"\n",
        "redis> HRANDFIELD h 2 WITHVALUES\n1) \"%c\"\n2) \"1\"\n3) \"%c\"\n4) \"1\"\n",
        "redis> MULTI\nredis> PING\nredis> HKEYS h\nredis> EXEC\n1) PONG\n2) 1) \"%c\"\n2) \"%c\""};
    for (size_t i = 0; i < 2 * COUNT_OF(EITHER_WAY); i++) {
        char script[256] = "redis> SADD s a b\nredis> HSET h a 1 b 1\n";
        size_t length = strlen(script);
        const char *member = i % 2 == 0 ? "ab" : "ba";
        for (const char *at = EITHER_WAY[i / 2]; *at != '\0'; at++) {
            script[length++] = *(*at == '%' ? member++ : at);
            at += *at == '%' ? 1 : 0;
        }
        assert_check(script, 1, "");
    }
}

TEST(a_transaction_keeps_its_own_order_and_that_of_a_list) {
    const Bytes actual = bytes_of("1) 1) \"a\"\n   2) \"b\"\n2) 1) \"c\"\n   2) \"d\"\n");
    const Leeway set_then_list[] = {{.run = 1}, {.run = 0}};
    assert_true(transactions_read_alike(bytes_of("1) 1) \"b\"\n2) \"a\"\n2) 1) \"c\"\n2) \"d\""),
                                        actual, set_then_list, 2));
    assert_false(transactions_read_alike(bytes_of("1) 1) \"a\"\n2) \"b\"\n2) 1) \"d\"\n2) \"c\""),
                                         actual, set_then_list, 2));
    assert_false(transactions_read_alike(bytes_of("1) 1) \"c\"\n2) \"b\"\n2) 1) \"a\"\n2) \"d\""),
                                         actual, set_then_list, 2));
    assert_false(transactions_read_alike(bytes_of("1) \"a\"\n2) \"b\"\n3) \"c\"\n4) \"d\""), actual,
                                         set_then_list, 2));
}

TEST(a_reply_may_be_raw_quoted_timed_or_commented_but_not_of_another_type) {
    assert_check("> SET k 1\n\"OK\"\n> RPUSH l a b\n2\n> LRANGE l 0 -1\na\nb\n> GET k\n1 # one\n"
                 "> BLPOP q 1\n(nil)\n(1.02s)\n> SET c \"a # b\"\n> GET c\n\"a # b\" // c\n",
                 6, "");
    assert_check("> RPUSH l a\n(integer) 1   长度\n> KEYS *\n1. \"l\"\n> LPOP l\n“a”\n", 3, "");
    assert_check("> INCR k\n\"1\"\n> GET k\n(integer) 1\n> GET none\n\"(nil)\"\n> LLEN k2\n1\n", 0,
                 "1: (integer) 1\n3: \"1\"\n5: (nil)\n7: (integer) 0\n");
}

TEST(what_is_abridged_or_not_simulated_is_not_judged) {
    assert_check("> KEYS *\n1) \"a\"\n...\n> XLEN s\n(integer) 0\n> JSON.GET j\n(nil)\n", 0, "");
}

TEST(a_count_repeats_a_command_and_all_its_replies_are_judged) {
    assert_check("> 2 INCR {i}\n(integer) 1\n(integer) 2\n> 2 INCR {i}\n(integer) 3\n", 1,
                 "4: (integer) 3\n(integer) 4\n");
}

TEST(a_person_sits_out_a_timeout_or_turns_to_another_terminal) {
    assert_check("> SET k v PX 500\n> BLPOP q 1\n(nil)\n> GET k\n(nil)\n", 2, "");
    assert_check("> BLPOP q 0\n1) \"q\"\n2) \"a\"\n> RPUSH q a\n(integer) 1\n"
                 "> BRPOP q 30\n1) \"q\"\n2) \"b\"\n> RPUSH q b\n(integer) 1\n",
                 4, "");
}

TEST(a_wait_that_the_script_looks_after_is_left_to_it) {
    assert_check("> BLPOP q 5\n1) \"q\"\n2) \"a\"\n> LLEN q\n(integer) 0\n@client b\n> RPUSH q a\n",
                 2, "");
    assert_check("BLPOP q 5\n@wait 1s\n@expect block.wake\n", 0, "3: no such event\n");
    assert_check("> BLPOP q 5\n(nil)\n@client b\n> PING\n", 1, "");
}

TEST(a_pair_drawn_inside_a_transaction_stays_a_pair) {
    assert_check("redis> HSET h a 1\nredis> MULTI\nredis> HRANDFIELD h 1 WITHVALUES\nredis> "
                 "EXEC\n1) 1) \"1\"\n   2) \"a\"\n",
                 0, "4: 1) 1) \"a\"\n   2) \"1\"\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_reply_is_reported_and_the_check_goes_on),
        cmocka_unit_test(a_command_with_nothing_under_it_is_not_judged),
        cmocka_unit_test(layout_and_comments_in_a_reply_do_not_count),
        cmocka_unit_test(chinese_may_be_written_as_redis_cli_or_the_screen_shows_it),
        cmocka_unit_test(members_may_come_in_any_order),
        cmocka_unit_test(pairs_may_move_but_not_come_apart),
        cmocka_unit_test(a_promised_order_must_hold),
        cmocka_unit_test(an_expect_needs_one_event_with_all_its_fields),
        cmocka_unit_test(an_expect_reads_every_type_of_field),
        cmocka_unit_test(an_expect_is_about_the_latest_action),
        cmocka_unit_test(an_expect_sees_the_events_of_directives_too),
        cmocka_unit_test(the_memory_limit_ends_a_check_at_its_line),
        cmocka_unit_test(transcripts_recorded_from_redis_pass),
        cmocka_unit_test(transcripts_that_tell_redis_8_8_from_valkey_pass),
        cmocka_unit_test(a_restart_goes_by_redis_conf),
        cmocka_unit_test(any_order_passes_after_a_cursor_in_a_draw_and_inside_a_transaction),
        cmocka_unit_test(a_transaction_keeps_its_own_order_and_that_of_a_list),
        cmocka_unit_test(a_reply_may_be_raw_quoted_timed_or_commented_but_not_of_another_type),
        cmocka_unit_test(what_is_abridged_or_not_simulated_is_not_judged),
        cmocka_unit_test(a_count_repeats_a_command_and_all_its_replies_are_judged),
        cmocka_unit_test(a_person_sits_out_a_timeout_or_turns_to_another_terminal),
        cmocka_unit_test(a_wait_that_the_script_looks_after_is_left_to_it),
        cmocka_unit_test(a_pair_drawn_inside_a_transaction_stays_a_pair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
