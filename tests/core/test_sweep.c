/* Active expiry: the cursor, the rule for another round, the time budget and the ways to stop. */
#include "core/invariants.h"
#include "support/rig.h"
#include "support/testing.h"

enum {
    LATER_MS = 5000
};

/* A keyspace at rest, at a time when `dead` of its keys have died and `alive` have not. */
static Rig *keyspace(uint64_t seed, size_t dead, size_t alive) {
    Rig *const rig = rig_new(seed);
    for (size_t i = 0; i < dead + alive; i++) {
        rig_run(rig, "SET k%zu v EX %d", i, i < dead ? 1 : 3600);
    }
    while (table_is_rehashing(&rig->engine.dbs[0].expires)) {
        table_rehash(rig->ctx, &rig->engine.dbs[0].expires, 100);
    }
    rig_set_time(rig, LATER_MS);
    rig_listen(rig);
    return rig;
}

static void sweep(Rig *rig, SweepPace pace) {
    event_log_clear(&rig->log);
    sweep_cycle(rig->ctx, &rig->engine.ledger, rig->engine.dbs, &rig->engine.sweep, pace);
}

TEST(with_no_deadlines_there_is_no_cycle) {
    Rig *const rig = keyspace(1, 0, 0);
    rig_run(rig, "SET k v");
    rig_cron(rig);
    assert_string_equal(event_log_text(&rig->log), "");
    rig_free(rig);
}

TEST(a_cycle_ends_when_no_deadline_is_left) {
    Rig *const rig = keyspace(1, 3, 0);
    rig_cron(rig);
    assert_heard(&rig->log, "expire.delete by=active late_ms=4000", 3);
    assert_heard(&rig->log, "expire.cycle_end sampled=3 expired=3 reason=empty rounds=1", 1);
    assert_bytes(rig_run(rig, "DBSIZE"), ":0\r\n");
    rig_free(rig);
}

TEST(a_round_takes_whole_buckets_until_it_has_twenty_keys) {
    Rig *const rig = keyspace(1, 0, 1000);
    sweep(rig, SWEEP_SLOW);
    assert_heard(&rig->log, "expire.cycle_end expired=0 reason=few_dead rounds=1", 1);
    assert_in_range(event_log_count(&rig->log, "expire.sample"), 20, 25);
    rig_run(rig, "CONFIG SET active-expire-effort 10");
    sweep(rig, SWEEP_SLOW);
    assert_in_range(event_log_count(&rig->log, "expire.sample"), 65, 70);
    assert_heard(&rig->log, "expire.cycle_start budget_us=43000", 1);
    assert_heard(&rig->log, "expire.cycle_end limit=1", 1);
    rig_free(rig);
}

TEST(the_cursor_carries_on_so_every_key_gets_its_turn) {
    Rig *const rig = keyspace(1, 0, 200);
    event_log_clear(&rig->log);
    for (size_t buckets = 0; buckets < 256; buckets += rig->engine.sweep.round.buckets) {
        const uint64_t cursor = rig->engine.dbs[0].sweep_cursor;
        sweep_cycle(rig->ctx, &rig->engine.ledger, rig->engine.dbs, &rig->engine.sweep, SWEEP_SLOW);
        assert_int_equal(rig->engine.sweep.round.start_cursor, cursor);
    }
    assert_in_range(event_log_count(&rig->log, "expire.sample"), 200, 225);
    for (size_t i = 0; i < 200; i++) {
        char wanted[40];
        (void)snprintf(wanted, sizeof wanted, "expire.sample key=k%zu", i);
        assert_in_range(event_log_count(&rig->log, wanted), 1, 2);
    }
    rig_free(rig);
}

typedef struct {
    size_t sampled, dead; /* in the round under way */
    size_t percent;       /* of the latest round */
    size_t repeats, stops_at_ten;
} Rounds;

static void check_round(void *listener, const Event *event) {
    Rounds *const rounds = listener;
    if (event->kind == EVENT_EXPIRE_SAMPLE) {
        rounds->sampled++;
        rounds->dead += event->expire_sample.dead ? 1 : 0;
    } else if (event->kind == EVENT_EXPIRE_ROUND) {
        assert_int_equal(event->expire_round.sampled, rounds->sampled);
        assert_int_equal(event->expire_round.expired, rounds->dead);
        rounds->percent = rounds->dead * 100 / rounds->sampled;
        rounds->sampled = 0;
        rounds->dead = 0;
    } else if (event->kind == EVENT_EXPIRE_REPEAT) {
        assert_true(rounds->percent > 10);
        rounds->repeats++;
    } else if (event->kind == EVENT_CYCLE_END) {
        assert_int_equal(event->cycle_end.reason, CYCLE_FEW_DEAD);
        assert_true(rounds->percent <= 10);
        rounds->stops_at_ten += rounds->percent == 10 ? 1 : 0;
    }
}

TEST(another_round_follows_only_if_over_a_tenth_were_dead) {
    Rig *const rig = keyspace(1, 600, 3400);
    Rounds rounds = {0};
    rig->ctx->events = (EventSink){check_round, &rounds};
    for (size_t tick = 0; tick < 200; tick++) {
        sweep(rig, SWEEP_SLOW);
    }
    assert_true(rounds.repeats > 0 && rounds.stops_at_ten > 0);
    assert_bytes(rig_run(rig, "DBSIZE"), ":3400\r\n");
    check_db(rig->ctx, &rig->engine.dbs[0]);
    rig_free(rig);
}

TEST(a_table_under_one_percent_full_waits_to_be_shrunk) {
    Rig *const rig = keyspace(1, 1000, 0);
    rig_run(rig, "DEL <times:990> k<i>");
    rig_cron(rig);
    assert_heard(&rig->log, "expire.cycle_end sampled=0 reason=sparse", 1);
    assert_heard(&rig->log, "rehash.start dict=expires from=1024 to=16", 1);
    rig_cron(rig);
    rig_cron(rig);
    assert_bytes(rig_run(rig, "DBSIZE"), ":0\r\n");
    rig_free(rig);
}

TEST(the_budget_is_checked_every_sixteenth_round) {
    Rig *const rig = keyspace(1, 20000, 0);
    sweep(rig, SWEEP_SLOW);
    assert_heard(&rig->log, "expire.cycle_start fast=false budget_us=25000", 1);
    assert_heard(&rig->log, "expire.cycle_end reason=time_limit", 1);
    assert_int_equal(rig->engine.sweep.round.number % 16, 0);
    assert_in_range(clock_us(&rig->ctx->clock) - LATER_MS * INT64_C(1000), 25001, 25700);
    rig_free(rig);
}

TEST(fast_cycles_run_only_when_behind_and_two_milliseconds_apart) {
    Rig *const rig = keyspace(1, 2500, 0);
    Clock *const clock = &rig->ctx->clock;
    rig_run(rig, "CONFIG SET hz 500");
    sweep(rig, SWEEP_FAST);
    assert_heard(&rig->log, "expire.cycle_start", 0);
    sweep(rig, SWEEP_SLOW);
    assert_heard(&rig->log, "expire.cycle_start budget_us=500", 1);

    const int64_t start_us = clock_us(clock);
    sweep(rig, SWEEP_FAST);
    assert_heard(&rig->log, "expire.cycle_start fast=true budget_us=1000", 1);
    assert_heard(&rig->log, "expire.cycle_end reason=time_limit", 1);
    clock->now_ns = (start_us + 1999) * NS_PER_US;
    sweep(rig, SWEEP_FAST);
    assert_heard(&rig->log, "expire.cycle_start", 0);
    clock->now_ns += NS_PER_US;
    sweep(rig, SWEEP_FAST);
    assert_heard(&rig->log, "expire.cycle_start fast=true", 1);
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_deadlines_there_is_no_cycle),
        cmocka_unit_test(a_cycle_ends_when_no_deadline_is_left),
        cmocka_unit_test(a_round_takes_whole_buckets_until_it_has_twenty_keys),
        cmocka_unit_test(the_cursor_carries_on_so_every_key_gets_its_turn),
        cmocka_unit_test(another_round_follows_only_if_over_a_tenth_were_dead),
        cmocka_unit_test(a_table_under_one_percent_full_waits_to_be_shrunk),
        cmocka_unit_test(the_budget_is_checked_every_sixteenth_round),
        cmocka_unit_test(fast_cycles_run_only_when_behind_and_two_milliseconds_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
