/* The expiry race and the eviction lab: that the figures add up, and that nothing always wins. */
#include "race/contestant.h"
#include "race/eviction_lab.h"
#include "structures/table.h"
#include "support/testing.h"

static Tally run(Strategy strategy, WorkloadKind workload) {
    RacePlan plan = race_plan_new();
    plan.workload = workload;
    plan.knobs[KNOB_KEYS] = 4000;
    race_plan_settle(&plan);
    Contestant *const contestant = contestant_new(strategy, &plan);
    while (contestant_step(contestant, NULL)) {
    }
    /* The count of dead keys is kept by the tally; here they are counted one by one. */
    int64_t dead = 0;
    for (TableWalk walk = {.table = &contestant->engine.dbs[0].expires};
         table_walk_next(&walk) != NULL;) {
        dead += deadline_has_passed(walk.entry->value.deadline_ms,
                                    clock_unix_ms(&contestant->engine.ctx.clock))
                    ? 1
                    : 0;
    }
    const Tally tally = contestant->tally;
    assert_int_equal(tally.samples[tally.sample_count - 1].dead_keys, dead);
    contestant_free(contestant);
    return tally;
}

static Summary summary_of(Strategy strategy, WorkloadKind workload) {
    const Tally tally = run(strategy, workload);
    return tally_summary(&tally);
}

TEST(the_heap_is_never_late_on_any_workload) {
    for (WorkloadKind workload = WORKLOAD_UNIFORM; workload < WORKLOAD_SCRIPT; workload++) {
        assert_int_equal(summary_of(STRATEGY_HEAP, workload).worst_ms, 0);
    }
}

TEST(each_strategy_loses_somewhere) {
    assert_true(summary_of(STRATEGY_LAZY, WORKLOAD_UNIFORM).dead_keys >
                2 * summary_of(STRATEGY_SWEEP_CURSOR, WORKLOAD_UNIFORM).dead_keys);
    assert_true(summary_of(STRATEGY_SWEEP_RANDOM, WORKLOAD_MIXED).p99_ms >
                summary_of(STRATEGY_SWEEP_CURSOR, WORKLOAD_MIXED).p99_ms);
    assert_true(summary_of(STRATEGY_SWEEP_CURSOR, WORKLOAD_MIXED).p99_ms >
                10 * summary_of(STRATEGY_WHEEL, WORKLOAD_MIXED).p99_ms);
    assert_true(summary_of(STRATEGY_FULL_SCAN, WORKLOAD_FAR).work >
                5 * summary_of(STRATEGY_TIERED, WORKLOAD_FAR).work);
    assert_true(summary_of(STRATEGY_HEAP, WORKLOAD_UNIFORM).work >
                5 * summary_of(STRATEGY_TIERED, WORKLOAD_UNIFORM).work);
    assert_true(summary_of(STRATEGY_WHEEL, WORKLOAD_FAR).work >
                2 * summary_of(STRATEGY_TIERED, WORKLOAD_FAR).work);
    assert_true(run(STRATEGY_TIERED, WORKLOAD_BURST).bytes_per_deadline >
                2 * run(STRATEGY_SWEEP_CURSOR, WORKLOAD_BURST).bytes_per_deadline);
    assert_true(summary_of(STRATEGY_EBUCKETS, WORKLOAD_FAR).work >
                5 * summary_of(STRATEGY_TIERED, WORKLOAD_FAR).work);
    assert_true(summary_of(STRATEGY_WINDOWS, WORKLOAD_FAR).p99_ms >
                10 * summary_of(STRATEGY_EBUCKETS, WORKLOAD_FAR).p99_ms);
    assert_true(summary_of(STRATEGY_WINDOWS, WORKLOAD_SESSIONS).work >
                5 * summary_of(STRATEGY_HEAP, WORKLOAD_SESSIONS).work);
}

TEST(ebuckets_are_within_a_tick_and_windows_within_the_widest) {
    for (WorkloadKind workload = WORKLOAD_UNIFORM; workload < WORKLOAD_SCRIPT; workload++) {
        assert_in_range(summary_of(STRATEGY_EBUCKETS, workload).worst_ms, 1, 100);
        assert_in_range(summary_of(STRATEGY_WINDOWS, workload).worst_ms, 1, WINDOW_WIDEST_MS + 100);
    }
}

TEST(ebuckets_give_up_sixteen_thousand_keys_a_tick) {
    RacePlan plan = race_plan_new();
    plan.workload = WORKLOAD_BURST;
    plan.knobs[KNOB_KEYS] = 40000;
    plan.knobs[KNOB_DURATION] = 1200;
    plan.knobs[KNOB_READ_RATE] = 0;
    race_plan_settle(&plan);
    Contestant *const contestant = contestant_new(STRATEGY_EBUCKETS, &plan);
    while (contestant->tally.freed_count == 0 && contestant_step(contestant, NULL)) {
    }
    assert_int_equal(contestant->tally.freed_count, 16000);
    contestant_free(contestant);
}

TEST(sampling_nears_exact_lru_and_lfu_resists_a_scan) {
    const LabPlan plan = {profile_default(), 1, 10000, 15};
    const double exact = lab_hit_rate(&plan, DEMAND_ZIPF, lab_entrant(0));
    const double sampled = lab_hit_rate(&plan, DEMAND_ZIPF, (Entrant){POLICY_ALL_LRU, 10});
    assert_true(sampled > exact - 2 &&
                sampled > lab_hit_rate(&plan, DEMAND_ZIPF, (Entrant){POLICY_ALL_RANDOM, 0}));
    assert_true(lab_hit_rate(&plan, DEMAND_SCAN, (Entrant){POLICY_ALL_LFU, 5}) >
                lab_hit_rate(&plan, DEMAND_SCAN, lab_entrant(0)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_heap_is_never_late_on_any_workload),
        cmocka_unit_test(each_strategy_loses_somewhere),
        cmocka_unit_test(ebuckets_are_within_a_tick_and_windows_within_the_widest),
        cmocka_unit_test(ebuckets_give_up_sixteen_thousand_keys_a_tick),
        cmocka_unit_test(sampling_nears_exact_lru_and_lfu_resists_a_scan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
