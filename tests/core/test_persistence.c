/* Snapshots, the AOF and crashes: what comes back is exactly what the policy promised. */
#include "core/invariants.h"
#include "persistence/persistence.h"
#include "persistence/restart.h"
#include "support/rig.h"
#include "support/testing.h"
#include "types/members.h"
#include "types/string_value.h"

static void pass(Rig *rig, int64_t ms) {
    for (; ms > 0; ms -= 100) {
        rig->ctx->clock.now_ns += 100 * NS_PER_MS;
        rig_cron(rig);
    }
}

static void crash(Rig *rig, bool power_too) {
    engine_disconnect(&rig->engine, rig->session);
    event_log_clear(&rig->log);
    restart_after_crash(&rig->engine, power_too);
    rig->session = engine_connect(&rig->engine, bytes_of("rig"));
}

static uint64_t mix(uint64_t so_far, Bytes text) {
    return siphash((HashKey){so_far, 0}, text);
}

/* Of the live keys; the same for the same data, in any encoding and any order but a list's. */
static uint64_t digest(const Rig *rig) {
    uint64_t total = 0;
    for (const Db *db = rig->engine.dbs; db < rig->engine.dbs + DB_COUNT; db++) {
        for (TableWalk walk = {.table = &db->keys}; table_walk_next(&walk) != NULL;) {
            const Object *const value = walk.entry->value.object;
            const int64_t deadline_ms = db_peek_deadline(rig->ctx, db, sds_bytes(walk.entry->key));
            Digits digits;
            uint64_t sum = value->type == TYPE_STRING ? mix(0, string_text(value, &digits)) : 0;
            for (Members each = {.object = value->type == TYPE_STRING ? NULL : value};
                 members_next(&each);) {
                const Bytes second =
                    value->type == TYPE_HASH ? each.value : score_text(each.score + 0.0, &digits);
                sum += mix(mix(value->type == TYPE_LIST ? sum : 0, each.name), second);
            }
            total +=
                deadline_has_passed(deadline_ms, clock_unix_ms(&rig->ctx->clock))
                    ? 0
                    : mix(sum + (uint64_t)deadline_ms + db->number, sds_bytes(walk.entry->key));
        }
    }
    return total;
}

/* A setting is not logged, yet can change a HyperLogLog's bytes. Older versions log the others so
 * that a replay starts the TTL again, or drops it. */
static bool replays_otherwise(const Rig *rig, const Command *command) {
    const Profile *const profile = rig->ctx->profile;
    return command->handler == command_config_set ||
           (command->handler == command_restore && !profile->groups_any_writes) ||
           (!profile->logs_absolute_set &&
            (command->handler == command_incrbyfloat || command->handler == command_set));
}

TEST(the_aof_brings_back_any_data_through_any_rewrites) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        Rig *const rig = rig_of(profile_at(seed % profile_count())->name, seed);
        rig_run(rig, "CONFIG SET appendonly yes");
        rig_run(rig, "CONFIG REWRITE");
        pass(rig, 100);
        for (size_t turn = 1; turn <= 900; turn++) {
            phrase_invent(&rig->phrase);
            const Command *const command = command_find(rig->phrase.argv, rig->phrase.argc);
            if (command != NULL && command->handler != command_debug_populate &&
                !replays_otherwise(rig, command)) {
                rig_execute(rig, &rig->phrase);
            }
            persistence_flush_now(&rig->engine);
            if (turn % 170 == 0) {
                rig_run(rig, "BGREWRITEAOF");
            } else if (turn % 110 == 0) {
                pass(rig, 100);
            }
            if (turn % 300 == 0) {
                const uint64_t before = digest(rig);
                crash(rig, false);
                assert_int_equal(digest(rig), before);
                check_db(rig->ctx, rig->engine.dbs);
            }
        }
        rig_free(rig);
    }
}

TEST(a_power_failure_loses_what_the_policy_allows) {
    static const struct {
        const char *policy, *restart;
    } CASES[] = {{"always", "server.restart keys=3 lost=0"},
                 {"everysec", "server.restart keys=1 lost=2"},
                 {"no", "server.restart keys=0 lost=3"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Rig *const rig = rig_new(1);
        rig_run(rig, "CONFIG SET appendonly yes appendfsync %s", CASES[i].policy);
        rig_run(rig, "CONFIG REWRITE");
        pass(rig, 100);
        for (int write = 0; write < 3; write++) {
            rig_run(rig, "SET k%d v", write);
            persistence_flush(&rig->engine);
            pass(rig, write == 0 ? 1000 : 100);
        }
        rig_listen(rig);
        crash(rig, true);
        assert_heard(&rig->log, CASES[i].restart, 1);
        rig_free(rig);
    }
}

TEST(a_snapshot_holds_the_data_as_of_the_fork) {
    Rig *const rig = rig_new(1);
    rig_listen(rig);
    rig_run(rig, "SET k before");
    rig_run(rig, "BGSAVE");
    assert_bytes(rig_run(rig, "BGSAVE"), "-ERR Background save already in progress\r\n");
    rig_run(rig, "SET k after");
    assert_heard(&rig->log, "fork.copy fresh=true copied=1", 1);
    pass(rig, 100);
    crash(rig, true);
    assert_heard(&rig->log, "server.restart source=rdb lost=1", 1);
    assert_bytes(rig_run(rig, "GET k"), "$6\r\nbefore\r\n");
    rig_free(rig);
}

TEST(while_a_child_lives_a_table_grows_only_at_the_25th_key) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "SET k0 v");
    rig_run(rig, "BGSAVE");
    rig_listen(rig);
    for (int i = 2; i <= 25; i++) {
        rig_run(rig, "SET k%d v", i);
        assert_heard(&rig->log, "rehash.start from=4 to=32", i == 25 ? 1 : 0);
    }
    rig_free(rig);
}

TEST(a_save_point_forks_once_its_time_and_its_changes_are_met) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "CONFIG SET save 2<space>2");
    rig_run(rig, "MSET a 1 b 2");
    pass(rig, 2000);
    assert_false(rig->engine.persistence.disk.files[FILE_RDB].exists);
    pass(rig, 1200);
    assert_true(rig->engine.persistence.disk.files[FILE_RDB].exists &&
                engine_is_idle(&rig->engine));
    rig_free(rig);
}

TEST(a_write_waits_for_a_running_fsync_but_its_reply_does_not) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "CONFIG SET appendonly yes");
    rig_run(rig, "CONFIG REWRITE");
    pass(rig, 2000);
    rig_listen(rig);
    for (int write = 0; write < 2; write++) {
        assert_bytes(rig_run(rig, "SET k%d v", write), "+OK\r\n");
        persistence_flush(&rig->engine);
    }
    assert_heard(&rig->log, "aof.postpone", 1);
    crash(rig, false);
    assert_heard(&rig->log, "server.restart keys=1 lost=1", 1);
    rig_free(rig);
}

TEST(a_snapshot_is_loaded_without_a_rehash) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "MSET <times:1100> k<i> v");
    rig_listen(rig);
    rig_run(rig, "DEBUG RELOAD");
    assert_heard(&rig->log, "rehash.start", 0);
    assert_int_equal(table_buckets(&rig->engine.dbs[0].keys), 2048);
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_aof_brings_back_any_data_through_any_rewrites),
        cmocka_unit_test(a_power_failure_loses_what_the_policy_allows),
        cmocka_unit_test(a_snapshot_holds_the_data_as_of_the_fork),
        cmocka_unit_test(while_a_child_lives_a_table_grows_only_at_the_25th_key),
        cmocka_unit_test(a_save_point_forks_once_its_time_and_its_changes_are_met),
        cmocka_unit_test(a_write_waits_for_a_running_fsync_but_its_reply_does_not),
        cmocka_unit_test(a_snapshot_is_loaded_without_a_rehash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
