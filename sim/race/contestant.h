/* One strategy for freeing dead keys, at work on its own real keyspace.
 *
 * All keep their keys in the engine's two dicts, and all free a dead key when a client looks
 * it up. They differ in what else they do. The clock keeps to the workload's schedule; the modelled
 * cost of a strategy's work is scored as its pauses, and counts against the sweep's budget. */
#pragma once

#include "engine.h"
#include "race/knobs.h"
#include "race/tally.h"
#include "structures/ebuckets.h"
#include "structures/volatile_set.h"
#include "timers/heap.h"
#include "timers/tiered.h"
#include "timers/wheel.h"

#include <signal.h>

typedef enum {
    STRATEGY_LAZY,
    STRATEGY_SWEEP_RANDOM,
    STRATEGY_SWEEP_CURSOR,
    STRATEGY_FULL_SCAN,
    STRATEGY_HEAP,
    STRATEGY_WHEEL,
    STRATEGY_TIERED,
    STRATEGY_EBUCKETS,
    STRATEGY_WINDOWS,
    STRATEGY_COUNT
} Strategy;

extern const char *const STRATEGY_NAMES[STRATEGY_COUNT];

/* Which of them take part. At least one does. */
typedef struct {
    bool has[STRATEGY_COUNT];
} Lineup;

typedef struct {
    TimerHost host; /* first, so that the timers' callbacks can find the rest */
    Strategy strategy;
    RacePlan plan;
    Workload workload;
    Tally tally;
    Arena *arena;
    Engine engine;
    int64_t next_wake_ms; /* of cron or the scan */
    int64_t cycle_us;     /* what the latest expiry cycle took */
    Pool timer_memory;
    Timer *timers; /* by key number; one with no name is not armed */
    Heap heap;
    Wheel wheel;
    Tiered tiered;
    Expiring *items; /* in place of the timers, for these two */
    Ebuckets ebuckets;
    VolatileSet windows;
    size_t freed_in_a_row;
} Contestant;

/* The plan must be settled. It stands at time 0, with the first keys made. */
Contestant *contestant_new(Strategy strategy, const RacePlan *plan);
void contestant_free(Contestant *contestant);

/* Runs on to the next sample. False if the run was over already, or if `stop` was set. */
bool contestant_step(Contestant *contestant, const volatile sig_atomic_t *stop);

int64_t contestant_ms(const Contestant *contestant);
bool contestant_is_done(const Contestant *contestant);
