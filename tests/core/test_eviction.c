/* maxmemory: who is evicted under each policy, the two uses of the 24 bits, and what is refused. */
#include "core/invariants.h"
#include "keyspace/access.h"
#include "memory_limit.h"
#include "support/rig.h"
#include "support/testing.h"

static size_t count_held(const Rig *rig, const char *prefix) {
    size_t held = 0;
    for (int i = 1; i <= 200; i++) {
        char key[32];
        (void)snprintf(key, sizeof key, "%s%d", prefix, i);
        held += db_peek(rig->ctx, rig->engine.dbs, bytes_of(key)) != NULL ? 1 : 0;
    }
    return held;
}

static void check_pool(const Eviction *eviction) {
    for (const Candidates *pool = eviction->pools; pool < eviction->pools + DB_COUNT; pool++) {
        assert_in_range(pool->count, 0, POOL_SIZE);
        for (size_t i = 1; i < pool->count; i++) {
            assert_true(pool->at[i - 1].score <= pool->at[i].score);
        }
    }
}

/* 200 keys each: cold and soon to die, hot and long-lived, and cold with no deadline. */
TEST(each_policy_spares_the_keys_that_it_should) {
    for (Policy policy = POLICY_VOLATILE_LRU; policy < POLICY_NO_EVICTION; policy++) {
        Rig *const rig = policy_is_lrm(policy) ? rig_of("8.8", 1) : rig_new(1);
        rig_run(rig, "CONFIG SET maxmemory-policy %s", POLICY_NAMES[policy]);
        for (int i = 1; i <= 200; i++) {
            rig_run(rig, "SET cold%d <fill:200> EX 100", i);
            rig_run(rig, "SET hot%d <fill:200> EX 900", i);
            rig_run(rig, "SET bare%d <fill:200>", i);
        }
        rig_set_time(rig, 9000);
        rig_run(rig, "MGET <times:200> hot<i>");
        for (int i = 1; i <= 200 && policy_is_lrm(policy); i++) {
            rig_run(rig, "SETRANGE hot%d 0 y", i);
            rig_run(rig, "MGET cold%d bare%d", i, i); /* which must not save them */
        }
        rig_run(rig, "CONFIG SET maxmemory %zu", context_used_memory(rig->ctx) - 30000);
        assert_bytes(rig_run(rig, "PING"), "+PONG\r\n");
        assert_false(context_is_over(rig->ctx, 0));
        assert_int_equal(count_held(rig, "bare") == 200, policy_is_volatile(policy));
        assert_int_equal(count_held(rig, "hot") >= 195, !policy_is_random(policy));
        check_pool(&rig->engine.eviction);
        check_db(rig->ctx, rig->engine.dbs);
        rig_free(rig);
    }
}

TEST(random_commands_start_within_the_limit) {
    for (uint64_t seed = 0; seed < 16; seed++) {
        Rig *const rig = rig_of(profile_at(seed / 4)->name, seed);
        rig_run(rig, "CONFIG SET maxmemory 1020000");
        rig->ctx->settings.of[SETTING_POLICY] = (int64_t)(POLICY_ALL_LRU + seed % 3);
        for (size_t turn = 0; turn < 1000; turn++) {
            phrase_invent(&rig->phrase);
            rig_execute(rig, &rig->phrase);
            assert_true(memory_limit_enforce(&rig->engine, EVICT_FOR_COMMAND) ||
                        table_count(&rig->engine.dbs[0].keys) == 0);
            check_pool(&rig->engine.eviction);
        }
        rig_free(rig);
    }
}

TEST(with_nothing_to_evict_only_adding_is_refused) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "SET k v");
    rig_run(rig, "MULTI");
    rig_run(rig, "SET queued v");
    rig->ctx->settings.of[SETTING_MAXMEMORY] = 1;
    assert_bytes(rig_run(rig, "EXEC"), "-EXECABORT Transaction discarded because of: OOM command "
                                       "not allowed when used memory > 'maxmemory'.\r\n");
    assert_bytes(rig_run(rig, "APPEND k v"),
                 "-OOM command not allowed when used memory > 'maxmemory'.\r\n");
    assert_bytes(rig_run(rig, "GETDEL k"), "$1\r\nv\r\n");
    rig_free(rig);
}

/* Real servers gave 6, 8 to 10, 18 to 22 and 145 to 153. */
TEST(the_lfu_counter_rises_ever_more_slowly_and_decays) {
    static const size_t CASES[][3] = {{1, 6, 6}, {100, 8, 12}, {1000, 15, 24}, {100000, 135, 160}};
    Rig *const rig = rig_new(1);
    rig_run(rig, "CONFIG SET maxmemory-policy allkeys-lfu");
    rig_run(rig, "SET k v");
    for (size_t i = 0, reads = 0; i < COUNT_OF(CASES); i++) {
        for (; reads < CASES[i][0]; reads++) {
            rig_run(rig, "GET k");
        }
        assert_in_range(access_counter(rig->ctx, rig_value(rig, "k")), CASES[i][1], CASES[i][2]);
    }
    const size_t counter = access_counter(rig->ctx, rig_value(rig, "k"));
    rig_set_time(rig, INT64_C(7) * 60000);
    assert_int_equal(access_counter(rig->ctx, rig_value(rig, "k")), counter - 7);
    rig_free(rig);
}

TEST(the_lru_clock_counts_seconds_and_wraps_at_24_bits) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "SET k v");
    rig_set_time(rig, 12500);
    rig_run(rig, "EXISTS k");
    assert_bytes(rig_run(rig, "OBJECT IDLETIME k"), ":12\r\n");
    rig_set_time(rig, ((INT64_C(1) << 24) + 3) * 1000);
    assert_bytes(rig_run(rig, "OBJECT IDLETIME k"), ":3\r\n");
    rig_free(rig);
}

TEST(a_table_does_not_grow_past_the_limit) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "DEBUG POPULATE 1024");
    rig_run(rig, "CONFIG SET maxmemory %zu", context_used_memory(rig->ctx) + 4000);
    rig_listen(rig);
    rig_run(rig, "SET one more");
    assert_heard(&rig->log, "rehash.defer dict=keys for_child=false", 1);
    assert_int_equal(table_buckets(&rig->engine.dbs[0].keys), 1024);
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_policy_spares_the_keys_that_it_should),
        cmocka_unit_test(random_commands_start_within_the_limit),
        cmocka_unit_test(with_nothing_to_evict_only_adding_is_refused),
        cmocka_unit_test(the_lfu_counter_rises_ever_more_slowly_and_decays),
        cmocka_unit_test(the_lru_clock_counts_seconds_and_wraps_at_24_bits),
        cmocka_unit_test(a_table_does_not_grow_past_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
