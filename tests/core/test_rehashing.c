/* Who moves the buckets of a rehash: commands a step at a time, and cron. */
#include "core/invariants.h"
#include "support/rig.h"
#include "support/testing.h"

static void add_keys(Rig *rig, size_t count) {
    for (size_t i = 1; i <= count; i++) {
        rig_run(rig, "SET k%zu v", i);
    }
}

/* The key dict has just begun to grow from 1024 buckets. */
static Rig *growing(void) {
    Rig *const rig = rig_new(1);
    add_keys(rig, 1024);
    rig_listen(rig);
    rig_run(rig, "SET last v");
    assert_heard(&rig->log, "rehash.start dict=keys from=1024 to=2048 used=1024", 1);
    return rig;
}

TEST(each_command_takes_its_own_number_of_steps) {
    static const struct {
        const char *command;
        size_t steps;
    } CASES[] = {{"GET k1", 1},    {"GET missing", 1}, {"DEL k2", 1},        {"DEL missing", 1},
                 {"SET new v", 2}, {"SET k1 w", 2},    {"MGET k1 k3 k4", 3}, {"DBSIZE", 0},
                 {"KEYS *", 0},    {"PING", 0}};
    Rig *const rig = growing();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        rig_run(rig, "%s", CASES[i].command);
        assert_heard(&rig->log, "rehash.step dict=keys", CASES[i].steps);
    }
    rig_free(rig);
}

TEST(a_random_member_costs_fifteen_steps) {
    Rig *const rig = rig_new(1);
    rig_run(rig, "SADD s <times:256> m<i>");
    rig_run(rig, "SADD s more");
    rig_listen(rig);
    rig_run(rig, "SRANDMEMBER s");
    assert_heard(&rig->log, "rehash.step dict=set", 15);
    rig_free(rig);
}

TEST(cron_finishes_a_small_rehash_unless_told_not_to) {
    Rig *const rig = growing();
    rig_run(rig, "CONFIG SET activerehashing no");
    assert_true(engine_is_idle(&rig->engine));
    rig_cron(rig);
    assert_heard(&rig->log, "rehash.step", 0);
    rig_run(rig, "CONFIG SET activerehashing yes");
    assert_false(engine_is_idle(&rig->engine));
    rig_cron(rig);
    assert_heard(&rig->log, "rehash.done dict=keys buckets=2048 used=1025", 1);
    assert_true(engine_is_idle(&rig->engine));
    rig_free(rig);
}

TEST(cron_leaves_a_large_rehash_after_a_modelled_millisecond) {
    Rig *const rig = rig_new(1);
    add_keys(rig, 16385);
    const int64_t start_us = clock_us(&rig->ctx->clock);
    rig_cron(rig);
    assert_in_range(clock_us(&rig->ctx->clock) - start_us, 1001, 1050);
    assert_true(table_is_rehashing(&rig->engine.dbs[0].keys));
    rig_cron(rig);
    assert_false(table_is_rehashing(&rig->engine.dbs[0].keys));
    rig_free(rig);
}

TEST(cron_helps_one_dict_a_tick_and_the_keys_first) {
    Rig *const rig = rig_new(1);
    for (size_t i = 0; i < 65; i++) {
        rig_run(rig, "SET k%zu v EX 100", i);
    }
    rig_listen(rig);
    rig_cron(rig);
    assert_heard(&rig->log, "rehash.done dict=keys", 1);
    assert_heard(&rig->log, "rehash.step dict=expires", 0);
    rig_cron(rig);
    assert_heard(&rig->log, "rehash.done dict=expires", 1);
    rig_free(rig);
}

TEST(the_key_dict_shrinks_only_in_cron) {
    Rig *const rig = rig_new(1);
    add_keys(rig, 512);
    rig_listen(rig);
    rig_run(rig, "DEL <times:460> k<i>");
    rig_cron(rig);
    assert_heard(&rig->log, "rehash.start", 0);
    rig_run(rig, "DEL k461");
    assert_heard(&rig->log, "rehash.start", 0);
    assert_false(engine_is_idle(&rig->engine));
    rig_cron(rig);
    assert_heard(&rig->log, "rehash.start dict=keys from=512 to=64 used=51", 1);
    rig_free(rig);
}

TEST(a_dict_in_a_value_shrinks_at_once_and_gets_no_help) {
    static const char *const CASES[][2] = {{"SADD k <times:512> m<i>", "SREM"},
                                           {"HSET k <times:512> m<i> <fill:65>", "HDEL"},
                                           {"ZADD k <times:512> 1 m<i>", "ZREM"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Rig *const rig = rig_new(1);
        rig_run(rig, "%s", CASES[i][0]);
        rig_run(rig, "%s k <times:460> m<i>", CASES[i][1]);
        rig_listen(rig);
        rig_run(rig, "%s k m461", CASES[i][1]);
        assert_heard(&rig->log, "rehash.start key=k from=512 to=64 used=51", 1);
        rig_cron(rig);
        assert_heard(&rig->log, "rehash.step", 0);
        check_db(rig->ctx, &rig->engine.dbs[0]);
        rig_free(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_command_takes_its_own_number_of_steps),
        cmocka_unit_test(a_random_member_costs_fifteen_steps),
        cmocka_unit_test(cron_finishes_a_small_rehash_unless_told_not_to),
        cmocka_unit_test(cron_leaves_a_large_rehash_after_a_modelled_millisecond),
        cmocka_unit_test(cron_helps_one_dict_a_tick_and_the_keys_first),
        cmocka_unit_test(the_key_dict_shrinks_only_in_cron),
        cmocka_unit_test(a_dict_in_a_value_shrinks_at_once_and_gets_no_help),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
