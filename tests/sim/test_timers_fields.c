/* The deadlines of fields in the comparison timers, and the scores of the server's own. */
#include "script/read.h"
#include "support/testing.h"
#include "types/field_deadlines.h"
#include "world/runner.h"

#include <stdio.h>

static const char *const SERVERS[] = {"8.8", "valkey-9.1"};

typedef struct {
    Runner runner;
    Script *scripts[1024]; /* a world points into its inputs */
    size_t count;
} Sitting;

static const World *play(Sitting *sitting, const char *lines) {
    Script *const script = script_read(bytes_of(lines), FORMAT_TYPED);
    assert_int_equal(script->problem.kind, PROBLEM_NONE);
    sitting->scripts[sitting->count++] = script;
    for (size_t i = 0; i < script->count; i++) {
        assert_int_equal(runner_play(&sitting->runner, &script->inputs[i], NOT_CUT, (Listener){0}),
                         RUN_FINISHED);
    }
    return sitting->runner.world;
}

static void begin(Sitting *sitting, const char *profile) {
    sitting->count = 0;
    runner_open(&sitting->runner, run_options(profile_named(bytes_of(profile)), 1));
}

static void end(Sitting *sitting) {
    runner_close(&sitting->runner);
    for (size_t i = 0; i < sitting->count; i++) {
        script_free(sitting->scripts[i]);
    }
}

static Score score_of(const World *world, Rival rival) {
    return shadow_score(&world->shadow, rival, world_ms(world));
}

/* Counts every field of every hash, and returns how many have deadlines. */
static size_t check_against_keyspace(const World *world) {
    const int64_t now_ms = clock_unix_ms(&world->engine.ctx.clock);
    size_t dead = 0;
    size_t alive = 0;
    size_t due_now = 0;
    for (const Db *db = world->engine.dbs; db < world->engine.dbs + DB_COUNT; db++) {
        for (TableWalk keys = {.table = &db->keys}; table_walk_next(&keys) != NULL;) {
            for (DeadlineWalk walk = {.hash = keys.entry->value.object};
                 hash_next_deadline(&walk);) {
                dead += walk.deadline_ms < now_ms ? 1 : 0;
                due_now += walk.deadline_ms == now_ms ? 1 : 0;
                alive += walk.deadline_ms > now_ms ? 1 : 0;
            }
        }
    }
    assert_in_range(world->shadow.heap.count, alive, alive + due_now);
    assert_int_equal(score_of(world, RIVAL_FIELDS).dead_held, dead);
    assert_int_equal(score_of(world, RIVAL_SWEEP).dead_held, 0);
    return dead + due_now + alive;
}

TEST(the_timers_hold_just_the_fields_that_the_keyspace_has) {
    static const char *const WHOLE[] = {"RENAME a a.b", "RENAME a.b a", "COPY a a.b REPLACE",
                                        "DEL a.b",      "MOVE a 1",     "SWAPDB 0 1",
                                        "DEBUG RELOAD", "FLUSHDB",      "SET a.b x\nUNLINK a.b"};
    static const char *const EDITS[][2] = {{"HSETEX", "PX 90 FIELDS 1"},
                                           {"HSETEX", "PX 700 FIELDS 1"},
                                           {"HSETEX", "PX 9000 FIELDS 1"},
                                           {"HSETEX", "KEEPTTL FIELDS 1"},
                                           {"HSET", ""},
                                           {"HDEL", ""},
                                           {"HMGET", ""},
                                           {"HPERSIST", "FIELDS 2"},
                                           {"HPEXPIRE", "300 FIELDS 2"},
                                           {"HPEXPIRE", "0 FIELDS 2"},
                                           {"HINCRBY", ""}};
    for (uint64_t seed = 0; seed < 8; seed++) {
        Sitting sitting;
        begin(&sitting, SERVERS[seed % 2]);
        play(&sitting, seed % 4 < 2 ? "CONFIG SET hash-max-listpack-entries 6" : "PING");
        Random random = {seed};
        int64_t work = 0;
        for (size_t turn = 0; turn < 500; turn++) {
            const char *const *const edit = EDITS[random_below(&random, COUNT_OF(EDITS))];
            /* Field b.1 of a, and field 1 of a.b, read alike. */
            const bool is_first = random_below(&random, 2) == 0;
            char lines[128];
            (void)snprintf(lines, sizeof lines, "%s %s %s %s%d 1\n%s\n@wait %dms", edit[0],
                           is_first ? "a" : "a.b", edit[1], is_first ? "b." : "",
                           (int)random_below(&random, 12),
                           turn % 16 == 15 ? WHOLE[random_below(&random, COUNT_OF(WHOLE))] : "",
                           1 + (int)random_below(&random, 40));
            const World *const world = play(&sitting, lines);
            const FieldCost cost = field_costs_total(&world->field_costs, &world->engine);
            const size_t deadlines = check_against_keyspace(world);
            assert_true(cost.work >= work);
            assert_in_range(cost.bytes, 8 * deadlines, 200 * deadlines + 32);
            work = cost.work;
        }
        assert_true(score_of(sitting.runner.world, RIVAL_FIELDS).released > 0);
        end(&sitting);
    }
}

#define MANY_FIELDS                                                                                \
    "CONFIG SET hash-max-listpack-entries 0\n@repeat 200 HSETEX h EX 60 FIELDS 1 f{i} v\n"

TEST(redis_is_a_tick_late_and_valkey_a_window) {
    static const int64_t LATE_MS[][2] = {{1, 100}, {1000, 8300}};
    for (size_t i = 0; i < COUNT_OF(SERVERS); i++) {
        Sitting sitting;
        begin(&sitting, SERVERS[i]);
        const World *const world =
            play(&sitting, MANY_FIELDS "HPEXPIRE h 50 FIELDS 1 f1\n@wait 9s");
        assert_int_equal(score_of(world, RIVAL_FIELDS).released, 1);
        assert_in_range(score_of(world, RIVAL_FIELDS).worst_late_ms, LATE_MS[i][0], LATE_MS[i][1]);
        assert_int_equal(score_of(world, RIVAL_HEAP).released, 1);
        assert_int_equal(score_of(world, RIVAL_HEAP).worst_late_ms, 0);
        end(&sitting);
    }
}

TEST(the_work_is_the_structures_own_count_and_outlives_them) {
    Sitting sitting;
    begin(&sitting, "8.8");
    const World *const world = play(&sitting, MANY_FIELDS "HDEL h f7\nRENAME h g");
    const Db *const db = &world->engine.dbs[0];
    const Ebuckets *const own = hash_ebuckets(db_peek(&world->engine.ctx, db, bytes_of("g")));
    const int64_t touched = (int64_t)(own->touched + db->timed_hashes.by_deadline.touched);
    assert_int_equal(field_costs_total(&world->field_costs, &world->engine).work, touched);
    play(&sitting, "DEL g");
    const FieldCost after = field_costs_total(&world->field_costs, &world->engine);
    assert_in_range(after.work, touched, touched + 2);
    assert_int_equal(after.bytes, 0);
    end(&sitting);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_timers_hold_just_the_fields_that_the_keyspace_has),
        cmocka_unit_test(redis_is_a_tick_late_and_valkey_a_window),
        cmocka_unit_test(the_work_is_the_structures_own_count_and_outlives_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
