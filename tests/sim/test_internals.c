/* What replies do not show, as scripts whose @expect lines must hold. Each was seen on a real
 * server, or read in Redis's documentation. */
#include "script/read.h"
#include "sim/reading.h"
#include "support/testing.h"
#include "world/check.h"

static void fail_on(void *user, const Input *input, const char *actual) {
    (void)user;
    fail_msg("line %zu: %.*s gave %s", input->line, (int)input->text.length, input->text.data,
             actual == NULL ? "no such event" : actual);
}

static void holds(const char *source) {
    Script *const script = read_valid(source, FORMAT_SCRIPT);
    const RunOptions options = run_options(script->profile, script->seed);
    assert_true(check_script(script, options, fail_on, NULL).passed > 0);
    script_free(script);
}

TEST(small_integers_cost_a_key_nothing_and_a_rename_restarts_lfu) {
    holds("redis> CONFIG SET maxmemory-policy allkeys-lfu\nredis> SET a v\nredis> GET a\nredis> "
          "RENAME a b\nredis> OBJECT FREQ b\n(integer) 5\n");
    holds("redis> SET a 5\nredis> INCR a\nredis> SET b 5\nredis> GET b\n\"5\"\n");
}

TEST(in_3_0_a_watched_key_may_expire) {
    holds("@profile 3.0\nredis> SET k 1 PX 5\nredis> WATCH k\n@wait 1s\nredis> MULTI\nredis> "
          "PING\nredis> EXEC\n1) PONG\n");
}

TEST(lists_and_ranges_are_walked_as_each_version_does) {
    holds("@profile 6.2\nredis> RPUSH l a b c d e\nredis> LINDEX l 4\n@expect list.seek "
          "from_tail=false\nredis> LINDEX l -5\n@expect list.seek from_tail=true\n");
    holds("@profile 7.0\nredis> RPUSH l a b c d e\nredis> LINDEX l 4\n@expect list.seek "
          "from_tail=true\nredis> LINSERT l AFTER c x\n@expect list.find passed=2\n");
    holds("redis> CONFIG SET zset-max-listpack-entries 0\nredis> ZADD z 1 a 2 b 3 c 4 d\nredis> "
          "ZCOUNT z 2 3\n@expect skiplist.done goal=rank rank=2\n@expect skiplist.done goal=rank "
          "rank=3\n");
    holds("redis> SADD s 1 5 9\nredis> SISMEMBER s 10\n@expect intset.ends inside=false\n");
}

TEST(a_cascade_is_planned_from_6_2) {
    holds(
        "@profile 6.2\n@repeat 4 RPUSH l "
        "{i}_______________________________________________________________________________________"
        "__________________________________________________________________________________________"
        "________________________________________________________________________\nredis> LPUSH l "
        "new_______________________________________________________________________________________"
        "__________________________________________________________________________________________"
        "_______________________________________________________________________\n@expect "
        "ziplist.plan entries=3 bytes=12\n@expect ziplist.settle resized=4\n");
}

TEST(a_lower_limit_evicts_with_no_further_command) {
    holds("@profile 3.0\n"
          "redis> CONFIG SET maxmemory-policy allkeys-lru\n"
          "@repeat 2000 SET k{i} v\n"
          "redis> CONFIG SET maxmemory 1050000\n"
          "@expect evict.start by=config\n"
          "@expect evict.end fits=true\n");
    holds("@profile 6.2\n"
          "redis> CONFIG SET maxmemory-policy allkeys-lru\n"
          "@repeat 2000 SET k{i} v\n"
          "redis> CONFIG SET maxmemory 1050000\n"
          "@expect evict.start by=config\n"
          "@expect evict.end out_of_time=true\n");
    holds("redis> CONFIG SET maxmemory-policy allkeys-lru\n"
          "@repeat 2000 SET k{i} v\n"
          "redis> CONFIG SET maxmemory 1050000\n"
          "@expect evict.start by=timer\n"
          "redis> SET more v\n"
          "OK\n"
          "@expect evict.end fits=false out_of_time=true\n"
          "@wait 10ms\n"
          "@expect evict.end fits=true\n");
    holds("redis> CONFIG SET maxmemory-policy allkeys-lru\n"
          "@repeat 2000 SET k{i} v\n"
          "redis> CONFIG SET maxmemory-eviction-tenacity 100 maxmemory 1050000\n"
          "@expect evict.end fits=true\n");
}

TEST(in_3_0_each_database_gives_a_victim) {
    holds("@profile 3.0\n"
          "redis> CONFIG SET maxmemory-policy volatile-ttl\n"
          "redis> SET soon v EX 1\n"
          "redis> SELECT 1\n"
          "redis> SET late v EX 999\n"
          "redis> CONFIG SET maxmemory 1000300\n"
          "@expect evict.sample sampled=5 keys=1 kept=false\n"
          "@expect evict.key key=late\n");
}

TEST(each_lazy_setting_hands_a_large_value_to_the_background) {
    holds("redis> CONFIG SET lazyfree-lazy-expire yes\n"
          "@repeat 200 SADD big m{i}\n"
          "redis> PEXPIRE big 5\n"
          "@wait 1s\n"
          "@expect lazyfree.queue key=big pieces=200\n"
          "@expect lazyfree.done\n");
    holds("redis> CONFIG SET lazyfree-lazy-server-del yes\n"
          "@repeat 200 SADD big m{i}\n"
          "redis> SET big v\n"
          "@expect lazyfree.queue key=big\n"
          "@repeat 200 SADD b m{i}\n"
          "redis> RENAME big b\n"
          "@expect lazyfree.queue key=b\n");
    holds("redis> CONFIG SET lazyfree-lazy-eviction yes maxmemory-policy allkeys-lru\n"
          "@repeat 200 SADD big m{i}\n"
          "redis> CONFIG SET maxmemory 1001000\n"
          "@expect lazyfree.queue key=big\n"
          "@expect evict.end fits=true\n");
    holds("redis> CONFIG SET lazyfree-lazy-user-flush yes\n"
          "@repeat 200 SADD big m{i}\n"
          "redis> FLUSHDB\n"
          "@expect keyspace.flush lazily=true\n"
          "@repeat 200 SADD big m{i}\n"
          "redis> FLUSHDB SYNC\n"
          "@expect keyspace.flush lazily=false\n");
}

TEST(an_asynchronous_flush_keeps_its_memory_for_a_while) {
    holds("@repeat 1000 SET k{i} v EX 9\n"
          "redis> FLUSHDB ASYNC\n"
          "@expect keyspace.flush keys=1000 lazily=true\n"
          "redis> DBSIZE\n"
          "(integer) 0\n"
          "@wait 1s\n"
          "@expect lazyfree.done bytes=96384\n");
}

TEST(cron_speeds_up_for_many_clients) {
    holds("@idle 9000\n"
          "@wait 1s\n"
          "@expect cron.rate hz=80 configured=10\n"
          "redis> CONFIG SET dynamic-hz no\n"
          "@wait 1s\n"
          "@expect cron.rate hz=10\n");
}

TEST(inner_nodes_are_compressed_to_what_redis_measures) {
    holds("redis> CONFIG SET list-compress-depth 1\n"
          "@repeat 2000 RPUSH l xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx{i}\n"
          "@expect quicklist.compress depth=1\n"
          "redis> LINDEX l 1000\n"
          "@expect quicklist.decompress near_end=false\n"
          "@expect quicklist.compress\n");
}

TEST(a_resp3_session_reads_as_redis_cli_printed_it) {
    holds("redis> HSET h a 1 b 2\n"
          "redis> SADD s x y\n"
          "redis> HELLO 3\n"
          "redis> HGETALL h\n"
          "1# \"b\" => \"2\"\n"
          "2# \"a\" => \"1\"\n"
          "redis> SMEMBERS s\n"
          "1~ \"y\"\n"
          "2~ \"x\"\n"
          "redis> ZADD z INCR 1.5 m\n"
          "(double) 1.5\n"
          "redis> INFO cluster\n"
          "# Cluster\n"
          "cluster_enabled:0\n"
          "redis> RESET\n"
          "redis> ZSCORE z m\n"
          "\"1.5\"\n");
}

TEST(a_reader_at_a_prompt_publishes_from_another_terminal) {
    holds("127.0.0.1:6379> SUBSCRIBE news\n"
          "Reading messages... (press Ctrl-C to quit)\n"
          "1) \"subscribe\"\n"
          "2) \"news\"\n"
          "3) (integer) 1\n"
          "1) \"message\"\n"
          "2) \"news\"\n"
          "3) \"hi\"\n"
          "127.0.0.1:6379> PUBLISH news hi\n"
          "(integer) 1\n"
          "@expect client.receive client=main\n");
    holds("127.0.0.1:6379> SUBSCRIBE a\n"
          "127.0.0.1:6379(subscribed mode)> UNSUBSCRIBE a\n"
          "1) \"unsubscribe\"\n"
          "2) \"a\"\n"
          "3) (integer) 0\n");
}

TEST(expired_is_announced_when_the_key_is_freed) {
    holds("redis> CONFIG SET notify-keyspace-events Ex\n"
          "redis> DEBUG SET-ACTIVE-EXPIRE 0\n"
          "@client ann\n"
          "redis> SUBSCRIBE __keyevent@0__:expired\n"
          "@client main\n"
          "redis> SET k v PX 100\n"
          "@wait 5s\n"
          "redis> GET k\n"
          "@expect channel.notify what=expired receivers=1 late_ms=4900\n"
          "@expect client.receive client=ann\n");
}

TEST(eviction_is_announced) {
    holds("redis> CONFIG SET notify-keyspace-events Ee maxmemory-policy allkeys-lru\n"
          "redis> SET k v\n"
          "redis> CONFIG SET maxmemory 1\n"
          "@expect channel.notify what=evicted key=k\n");
}

TEST(a_packed_value_loads_as_it_was_saved) {
    holds("redis> CONFIG SET hash-max-listpack-value 100\n"
          "redis> HSET h f xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\n"
          "redis> CONFIG SET hash-max-listpack-value 64\n"
          "redis> DEBUG RELOAD\n"
          "@expect encoding.choose encoding=listpack reason=saved\n");
}

TEST(a_set_is_shown_at_what_it_really_takes) {
    holds("@repeat 512 SADD ids {i}\n"
          "redis> SADD ids 513\n"
          "@expect encoding.convert bytes_after=14272\n");
}

TEST(redis_3_shares_sums_queues_reads_and_saves_no_dead_key) {
    holds("@profile 3.0\n"
          "redis> CONFIG SET maxmemory-policy allkeys-lru\n"
          "redis> CONFIG SET maxmemory 100000000\n"
          "redis> INCR b\n"
          "redis> OBJECT REFCOUNT b\n"
          "(integer) 2\n");
    holds("@profile 3.0\n"
          "redis> CONFIG SET maxmemory 1\n"
          "redis> MULTI\n"
          "redis> GET a\n"
          "QUEUED\n");
    holds("@profile 3.0\n"
          "redis> DEBUG SET-ACTIVE-EXPIRE 0\n"
          "redis> SET a v PX 5\n"
          "@wait 10ms\n"
          "redis> SAVE\n"
          "@expect rdb.save keys=0\n");
}

TEST(an_empty_snapshot_is_as_long_as_a_real_one) {
    holds("redis> SAVE\n"
          "@expect rdb.save bytes=89\n");
}

TEST(every_command_has_its_docs) {
    holds("redis> COMMAND DOCS\n"
          "redis> COMMAND DOCS none\n"
          "(empty array)\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_integers_cost_a_key_nothing_and_a_rename_restarts_lfu),
        cmocka_unit_test(in_3_0_a_watched_key_may_expire),
        cmocka_unit_test(lists_and_ranges_are_walked_as_each_version_does),
        cmocka_unit_test(a_cascade_is_planned_from_6_2),
        cmocka_unit_test(a_lower_limit_evicts_with_no_further_command),
        cmocka_unit_test(in_3_0_each_database_gives_a_victim),
        cmocka_unit_test(each_lazy_setting_hands_a_large_value_to_the_background),
        cmocka_unit_test(an_asynchronous_flush_keeps_its_memory_for_a_while),
        cmocka_unit_test(cron_speeds_up_for_many_clients),
        cmocka_unit_test(inner_nodes_are_compressed_to_what_redis_measures),
        cmocka_unit_test(a_resp3_session_reads_as_redis_cli_printed_it),
        cmocka_unit_test(a_reader_at_a_prompt_publishes_from_another_terminal),
        cmocka_unit_test(expired_is_announced_when_the_key_is_freed),
        cmocka_unit_test(eviction_is_announced),
        cmocka_unit_test(a_packed_value_loads_as_it_was_saved),
        cmocka_unit_test(a_set_is_shown_at_what_it_really_takes),
        cmocka_unit_test(redis_3_shares_sums_queues_reads_and_saves_no_dead_key),
        cmocka_unit_test(an_empty_snapshot_is_as_long_as_a_real_one),
        cmocka_unit_test(every_command_has_its_docs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
