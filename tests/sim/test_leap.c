/* A long wait that leaps comes to the same as one that runs every tick. */
#include "world/runner.h"

#include "host/host_memory.h"
#include "script/read.h"
#include "sim/fingerprint.h"
#include "sim/random_script.h"
#include "sim/reading.h"
#include "support/testing.h"

#include <stdlib.h>

static const char *const PROFILES[] = {"3.0", "6.2", "7.0", "7.2", "8.8", "valkey-9.1"};

/* As random_script_line reads them. */
static const char *const PATTERNS[] = {
    "SET k% v PX ~0~",
    "SET k% v EX ~0",
    "SET k% v EX 9999999",
    "@repeat % SET few{i} v EX {rand 1 4000}",
    "@repeat ~ SET far{i} v EX {rand 1500 900000}",
    "@repeat ~ SET near{i} v PX {rand 1 ~}",
    "@repeat ~ SET burst{i} v EX ~",
    "@repeat ~ DEL far{i}",
    "HSET h% f1 v f2 v f3 v",
    "HSET h^ f^ v\nHEXPIRE h^ ~0 FIELDS 1 f^",
    "@repeat %0 HSETEX many{i} EX {rand 1 9000} FIELDS 1 f v",
    "@repeat %0 HSETEX wide EX {rand 1 9000} FIELDS 1 f{i} v",
    "SELECT ^",
    "SELECT %",
    "SWAPDB ^ %",
    "CONFIG SET hz %",
    "CONFIG SET active-expire-effort %",
    "CONFIG SET activerehashing no",
    "CONFIG SET appendonly yes",
    "CONFIG SET save \"~0 1\"",
    "DEBUG SET-ACTIVE-EXPIRE 0",
    "DEBUG SET-ACTIVE-EXPIRE 1",
    "DEBUG SET-ACTIVE-EXPIRE 1",
    "@timers slots=1% tick=~0ms levels=2",
    "@timers tick=%s",
    "@timers slots=2 levels=6",
    "@client b%\nBLPOP q ~0\nSET woke v EX ~\n@client main",
    "@together\n@wait 11m\nSET late v EX ~\n@end",
    "@wait 2^m\nRANDOMKEY\nINFO",
    "@wait 7^1.~s\nRANDOMKEY\nINFO",
};

static Script *random_waits(uint64_t seed) {
    Random random = {seed};
    char *text = NULL;
    size_t length = 0;
    FILE *const out = must(open_memstream(&text, &length));
    fprintf(out, "@profile %s\n", PROFILES[seed % COUNT_OF(PROFILES)]);
    for (size_t i = 0; i < 14; i++) {
        random_script_line(out, PATTERNS[random_below(&random, COUNT_OF(PATTERNS))], &random);
    }
    fputs("@wait 25m\nINFO\n", out);
    fclose(out);
    Script *const script = read_valid(text, FORMAT_SCRIPT);
    free(text);
    return script;
}

typedef struct {
    Runner runner;
    bool may_leap;
    uint64_t story; /* a hash of the world at each step that a leap must keep */
} Twin;

static void add(Twin *twin, int64_t number) {
    twin->story = random_next(&(Random){twin->story ^ (uint64_t)number});
}

static void add_world(Twin *twin, const World *world) {
    const Engine *const engine = &world->engine;
    twin->story ^= fingerprint_engine(world);
    add(twin, engine->ctx.clock.busy_ns);
    add(twin, world->next_cron_ms);
    add(twin, engine->sweep.fields.goes_first);
    add(twin, (int64_t)(engine->ledger.stats.stale_share * 0x1p62));
    add(twin, field_costs_total(&world->field_costs, engine).work);
    for (const Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        add(twin, (int64_t)db->sweep_cursor);
        add(twin, (int64_t)db->timed_hashes.cursor);
    }
    for (Rival rival = 0; rival < RIVAL_COUNT; rival++) {
        const Score score = shadow_score(&world->shadow, rival, world_ms(world));
        add(twin, score.work);
        add(twin, score.worst_late_ms);
        add(twin, (int64_t)score.dead_held);
    }
}

static bool hear(void *user, const Moment *moment) {
    const EventKind kind = moment->event->kind;
    const bool may_go = kind == EVENT_CYCLE_START || kind == EVENT_EXPIRE_SAMPLE ||
                        kind == EVENT_EXPIRE_ROUND || kind == EVENT_EXPIRE_DECIDE ||
                        kind == EVENT_EXPIRE_REPEAT || kind == EVENT_CYCLE_END ||
                        kind == EVENT_FIELD_ROUND || kind == EVENT_WHEEL_LAP;
    if (!may_go) {
        add(user, kind);
        add(user, moment->world->engine.ctx.clock.now_ns);
    }
    if (kind == EVENT_EXPIRE_DELETE || kind == EVENT_FIELD_EXPIRE || kind == EVENT_BLOCK_WAKE ||
        kind == EVENT_WAIT_END) {
        add_world(user, moment->world);
    }
    return true;
}

static bool hold_back(void *user) {
    const Twin *const twin = user;
    if (!twin->may_leap) {
        twin->runner.world->progress.current.next_look_ms = NEVER;
    }
    return true;
}

/* Returns how many turns leaping saved. */
static unsigned assert_twins_agree(Script *script, EventDetail detail, uint64_t seed) {
    Twin twins[2] = {{.may_leap = false}, {.may_leap = true}};
    RunOptions options = run_options(script->profile, (int64_t)seed);
    options.world.detail = detail;
    for (Twin *twin = twins; twin < twins + 2; twin++) {
        runner_open(&twin->runner, options);
        for (size_t i = 0; i < script->count; i++) {
            assert_int_equal(runner_play(&twin->runner, &script->inputs[i], NOT_CUT,
                                         (Listener){hear, hold_back, twin, 0}),
                             RUN_FINISHED);
            add_world(twin, twin->runner.world);
        }
        runner_close(&twin->runner);
    }
    if (twins[0].story != twins[1].story) {
        fail_msg("they part under seed %d", (int)seed);
    }
    script_free(script);
    return twins[0].runner.turns - twins[1].runner.turns;
}

static unsigned turns_saved(const char *text) {
    return assert_twins_agree(read_valid(text, FORMAT_SCRIPT), EVENTS_ALL, 1);
}

TEST(leaping_changes_no_outcome_and_no_score) {
    size_t leapt = 0;
    for (uint64_t seed = 0; seed < 36; seed++) {
        leapt += assert_twins_agree(random_waits(seed), EVENTS_ALL, seed) > 0 ? 1 : 0;
        assert_twins_agree(random_waits(seed), EVENTS_OF_INPUTS, seed);
    }
    assert_true(leapt > 30);
}

TEST(a_wait_of_ten_minutes_keeps_every_step) {
    assert_int_equal(turns_saved("SET k v EX 9999\n@wait 10m\n"), 0);
    assert_true(turns_saved("SET k v EX 9999\n@wait 11m\n") > 0);
}

TEST(a_lone_blocked_client_leaps_to_its_timeout) {
    assert_true(turns_saved("BLPOP q 3600\nPING\n") > 30000);
}

TEST(dice_are_thrown_across_several_leaps_and_databases) {
    assert_true(turns_saved("@profile 3.0\nCONFIG SET hz 500\nSET a v EX 9999\nSELECT 3\n"
                            "@repeat 3 SET k{i} v EX 9999\n@wait 12m\n") > 0);
}

TEST(a_wheel_is_not_early_after_more_laps_than_it_can_count) {
    Script *const script = read_valid("@timers slots=2 tick=1ms\nSET k v EX 99999999\n"
                                      "@wait 1000h\n@wait 1000h\n@wait 1000h\n",
                                      FORMAT_SCRIPT);
    Runner runner;
    runner_open(&runner, run_options(script->profile, 1));
    for (size_t i = 0; i < script->count; i++) {
        runner_play(&runner, &script->inputs[i], NOT_CUT, (Listener){0});
    }
    assert_int_equal(runner.world->shadow.wheel.count, 1);
    runner_close(&runner);
    script_free(script);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaping_changes_no_outcome_and_no_score),
        cmocka_unit_test(a_wait_of_ten_minutes_keeps_every_step),
        cmocka_unit_test(a_lone_blocked_client_leaps_to_its_timeout),
        cmocka_unit_test(dice_are_thrown_across_several_leaps_and_databases),
        cmocka_unit_test(a_wheel_is_not_early_after_more_laps_than_it_can_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
