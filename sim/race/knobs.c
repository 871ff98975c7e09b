/* Ranges and defaults. */
#include "race/knobs.h"

#define HOUR_MS INT64_C(3600000)

static const KnobRule RULES[KNOB_COUNT] = {
    [KNOB_HZ] = {"hz", false, 1, 500},
    [KNOB_EFFORT] = {"effort", false, 1, 10},
    [KNOB_TICK] = {"tick", true, 1, HOUR_MS},
    [KNOB_SLOTS] = {"slots", false, 2, 65536},
    [KNOB_LEVELS] = {"levels", false, 1, 8},
    [KNOB_SCAN_PERIOD] = {"scan-period", true, 1, 24 * HOUR_MS},
    [KNOB_READ_RATE] = {"read-rate", false, 0, 1000000},
    [KNOB_KEYS] = {"keys", false, 1, 5000000},
    [KNOB_DURATION] = {"duration", true, 100, 24 * HOUR_MS},
};

const KnobRule *knob_rule(Knob knob) {
    return &RULES[knob];
}

RacePlan race_plan_new(void) {
    RacePlan plan = {.seed = 1, .profile = profile_default()};
    for (size_t knob = 0; knob < KNOB_COUNT; knob++) {
        plan.knobs[knob] = KNOB_UNSET;
    }
    return plan;
}

static int64_t within_range(Knob knob, int64_t value) {
    value = value < RULES[knob].lowest ? RULES[knob].lowest : value;
    return value > RULES[knob].highest ? RULES[knob].highest : value;
}

static void suggest(RacePlan *plan, Knob knob, int64_t value) {
    plan->knobs[knob] =
        within_range(knob, plan->knobs[knob] == KNOB_UNSET ? value : plan->knobs[knob]);
}

void race_plan_settle(RacePlan *plan) {
    const int64_t *const knobs = plan->knobs;
    suggest(plan, KNOB_KEYS, 10000);
    suggest(plan, KNOB_DURATION, 60000);
    suggest(plan, KNOB_HZ, 10);
    suggest(plan, KNOB_EFFORT, 1);
    suggest(plan, KNOB_TICK, 100);
    suggest(plan, KNOB_LEVELS, 3);
    /* A lap of about an eighth of the run, so that laps are seen and do not swamp it. */
    int64_t slots = 8;
    while (slots < 4096 && 2 * slots * knobs[KNOB_TICK] * 8 <= knobs[KNOB_DURATION]) {
        slots *= 2;
    }
    suggest(plan, KNOB_SLOTS, slots);
    suggest(plan, KNOB_SCAN_PERIOD,
            knobs[KNOB_DURATION] > 60000 ? knobs[KNOB_DURATION] / 60 : 1000);
    /* Half as many reads as keys. `mixed` is an experiment that was made on real servers with none.
     */
    const bool has_reads = plan->workload != WORKLOAD_MIXED && plan->workload != WORKLOAD_SCRIPT;
    suggest(plan, KNOB_READ_RATE, has_reads ? knobs[KNOB_KEYS] * 500 / knobs[KNOB_DURATION] : 0);
}

/* 0, 1, 2, 5, 10, 20, 50... */
static int64_t round_value(int rank) {
    static const int64_t DIGITS[] = {1, 2, 5};
    int64_t value = rank == 0 ? 0 : DIGITS[(rank - 1) % 3];
    for (int tens = (rank - 1) / 3; tens > 0; tens--) {
        value *= 10;
    }
    return value;
}

void race_plan_turn(RacePlan *plan, Knob knob, bool up) {
    int64_t value = plan->knobs[knob];
    if (knob == KNOB_EFFORT || knob == KNOB_LEVELS) {
        value += up ? 1 : -1;
    } else if (knob == KNOB_SLOTS) {
        value = up ? 2 * value : value / 2;
    } else {
        int rank = 0;
        while (round_value(rank) < value + (up ? 1 : 0)) {
            rank++;
        }
        value = round_value(up || rank == 0 ? rank : rank - 1);
    }
    plan->knobs[knob] = within_range(knob, value);
}
