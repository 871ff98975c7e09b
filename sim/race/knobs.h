/* What a student can turn in the race, each with its range. */
#pragma once

#include "profile.h"
#include "race/workload.h"

typedef enum {
    KNOB_HZ,
    KNOB_EFFORT,
    KNOB_TICK,
    KNOB_SLOTS,
    KNOB_LEVELS,
    KNOB_SCAN_PERIOD,
    KNOB_READ_RATE,
    KNOB_KEYS,
    KNOB_DURATION,
    KNOB_COUNT
} Knob;

typedef struct {
    const char *name; /* also its option's */
    bool is_time;     /* in milliseconds */
    int64_t lowest, highest;
} KnobRule;

const KnobRule *knob_rule(Knob knob);

#define KNOB_UNSET INT64_C(-1)

typedef struct {
    WorkloadKind workload;
    int64_t knobs[KNOB_COUNT];
    int64_t seed;
    const Profile *profile; /* for sweep-cursor */
    const KeyAction *recorded;
    size_t recorded_count;
    Bytes recorded_name; /* of the file that they came from */
} RacePlan;

/* With every knob unset. */
RacePlan race_plan_new(void);

/* Gives each unset knob a value that suits the others. */
void race_plan_settle(RacePlan *plan);

/* The next round value up or down, within its range. */
void race_plan_turn(RacePlan *plan, Knob knob, bool up);
