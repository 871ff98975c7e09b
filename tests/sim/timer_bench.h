/* One of the three comparison timers behind a common face, with a record of what fired. The
 * structure's invariants are checked after every change and every wake. */
#pragma once

#include "support/rig.h"
#include "timers/heap.h"
#include "timers/tiered.h"
#include "timers/wheel.h"

enum {
    BENCH_TIMERS = 64,
    BENCH_TICK_MS = 10,
    BENCH_SLOTS = 8,
    BENCH_LEVELS = 2 /* so the tiered wheels reach 64 ticks */
};

typedef struct {
    size_t timer;
    int64_t at_ms;
} Firing;

typedef struct {
    TimerHost host; /* first, so that the callbacks can find the rest */
    Rig *rig;
    TimerKind kind;
    Heap heap;
    Wheel wheel;
    Tiered tiered;
    int64_t now_ms;
    Timer timers[BENCH_TIMERS]; /* each is named by its number */
    Sds *names[BENCH_TIMERS];
    bool armed[BENCH_TIMERS];
    Firing fired[BENCH_TIMERS]; /* during the latest bench_run_to */
    size_t fired_count;
} TimerBench;

TimerBench *bench_new(TimerKind kind);
void bench_free(TimerBench *bench);

/* Adds the timer, or moves it if it is armed. */
void bench_arm(TimerBench *bench, size_t timer, int64_t due_ms);
void bench_cancel(TimerBench *bench, size_t timer);

int64_t bench_alarm_ms(const TimerBench *bench);
void bench_run_to(TimerBench *bench, int64_t ms);
