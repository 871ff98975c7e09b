/* Passing each call to the right structure, and the three invariant checkers. */
#include "sim/timer_bench.h"

#include "base/numbers.h"
#include "host/host_memory.h"
#include "support/testing.h"

#include <stdlib.h>

static size_t check_heap(const Heap *heap) {
    for (size_t i = 0; i < heap->count; i++) {
        const HeapPlace *const place = &heap->places[i];
        assert_int_equal(place->timer->heap_index, i);
        assert_int_equal(place->timer->due_ms, place->due_ms);
        const HeapPlace *const parent = &heap->places[i == 0 ? 0 : (i - 1) / 2];
        assert_true(parent->due_ms < place->due_ms ||
                    (parent->due_ms == place->due_ms && parent->arrival <= place->arrival));
    }
    assert_int_equal(heap->alarm_ms, heap->count == 0 ? NEVER : heap->places[0].due_ms);
    return heap->count;
}

static size_t check_links(const TimerList *list) {
    const Timer *previous = NULL;
    size_t count = 0;
    for (const Timer *timer = list->first; timer != NULL; timer = timer->next, count++) {
        assert_ptr_equal(timer->previous, previous);
        previous = timer;
    }
    assert_ptr_equal(list->last, previous);
    assert_int_equal(list->count, count);
    return count;
}

/* The hand's next visit to a timer's slot, plus its laps, must be the tick it is due on. */
static size_t check_wheel(const Wheel *wheel) {
    size_t count = 0;
    for (int64_t visit = wheel->tick + 1; visit <= wheel->tick + BENCH_SLOTS; visit++) {
        const TimerList *const list = &wheel->slots[visit % BENCH_SLOTS];
        count += check_links(list);
        for (const Timer *timer = list->first; timer != NULL; timer = timer->next) {
            assert_int_equal(timer->slot, visit % BENCH_SLOTS);
            assert_int_equal(visit + (int64_t)timer->laps * BENCH_SLOTS,
                             timer_tick(timer, BENCH_TICK_MS, wheel->tick));
        }
    }
    assert_int_equal(wheel->count, count);
    return count;
}

/* A timer is on the highest level where its digit differs from the clock's, at that digit. */
static size_t check_tiered_slot(const Tiered *tiered, size_t level, size_t slot) {
    const TimerList *const list = tiered_slot(tiered, level, slot);
    const int64_t span = tiered_span(tiered, level);
    for (const Timer *timer = list->first; timer != NULL; timer = timer->next) {
        const int64_t tick = timer_tick(timer, BENCH_TICK_MS, tiered->tick);
        assert_int_equal(timer->level, level);
        assert_int_equal(timer->slot, slot);
        assert_true(tick / span > tiered->tick / span);
        if (level < BENCH_LEVELS) {
            assert_int_equal(tick / span % BENCH_SLOTS, slot);
            assert_int_equal(tick / span / BENCH_SLOTS, tiered->tick / span / BENCH_SLOTS);
        }
    }
    return check_links(list);
}

static size_t check_tiered(const Tiered *tiered) {
    size_t count = 0;
    for (size_t i = 0; i <= (size_t)BENCH_LEVELS * BENCH_SLOTS; i++) {
        count += check_tiered_slot(tiered, i / BENCH_SLOTS, i % BENCH_SLOTS);
    }
    assert_int_equal(tiered->count, count);
    return count;
}

/* The two structures not in use are empty, so all three can be checked and summed. */
static void check(const TimerBench *bench) {
    size_t armed = 0;
    for (size_t i = 0; i < BENCH_TIMERS; i++) {
        armed += bench->armed[i] ? 1 : 0;
    }
    assert_int_equal(check_heap(&bench->heap) + check_wheel(&bench->wheel) +
                         check_tiered(&bench->tiered),
                     armed);
}

static void fired(TimerHost *host, TimerKind kind, Timer *timer, int64_t now_ms) {
    TimerBench *const bench = (TimerBench *)host;
    const size_t number = (size_t)(timer - bench->timers);
    assert_int_equal(kind, bench->kind);
    assert_true(bench->armed[number]);
    bench->fired[bench->fired_count++] = (Firing){number, now_ms};
}

static void done(TimerHost *host, TimerKind kind, Timer *timer) {
    TimerBench *const bench = (TimerBench *)host;
    assert_int_equal(kind, bench->kind);
    bench->armed[timer - bench->timers] = false;
    *timer = (Timer){.name = timer->name}; /* its owner may free it now */
}

TimerBench *bench_new(TimerKind kind) {
    TimerBench *const bench = must(calloc(1, sizeof *bench));
    bench->rig = rig_new(1);
    bench->kind = kind;
    bench->host = (TimerHost){&bench->rig->scratch, event_log_sink(&bench->rig->log), fired, done};
    heap_init(&bench->heap, &bench->host);
    wheel_init(&bench->wheel, &bench->host, BENCH_SLOTS, BENCH_TICK_MS);
    tiered_init(&bench->tiered, &bench->host, BENCH_LEVELS, BENCH_SLOTS, BENCH_TICK_MS);
    for (size_t i = 0; i < BENCH_TIMERS; i++) {
        Digits digits;
        bench->names[i] = sds_new(bench->host.memory, integer_text((int64_t)i, &digits));
        bench->timers[i].name = bench->names[i];
    }
    return bench;
}

void bench_free(TimerBench *bench) {
    for (size_t i = 0; i < BENCH_TIMERS; i++) {
        sds_free(bench->host.memory, bench->names[i]);
    }
    heap_release(&bench->heap);
    wheel_release(&bench->wheel);
    tiered_release(&bench->tiered);
    rig_free(bench->rig);
    free(bench);
}

static void add(TimerBench *bench, Timer *timer, int64_t due_ms) {
    if (bench->kind == TIMER_HEAP) {
        heap_add(&bench->heap, timer, due_ms);
    } else if (bench->kind == TIMER_WHEEL) {
        wheel_add(&bench->wheel, timer, due_ms, bench->now_ms);
    } else {
        tiered_add(&bench->tiered, timer, due_ms, bench->now_ms);
    }
}

static void move(TimerBench *bench, Timer *timer, int64_t due_ms) {
    if (bench->kind == TIMER_HEAP) {
        heap_move(&bench->heap, timer, due_ms);
    } else if (bench->kind == TIMER_WHEEL) {
        wheel_move(&bench->wheel, timer, due_ms);
    } else {
        tiered_move(&bench->tiered, timer, due_ms);
    }
}

void bench_arm(TimerBench *bench, size_t timer, int64_t due_ms) {
    (bench->armed[timer] ? move : add)(bench, &bench->timers[timer], due_ms);
    bench->armed[timer] = true;
    check(bench);
}

void bench_cancel(TimerBench *bench, size_t timer) {
    if (bench->kind == TIMER_HEAP) {
        heap_cancel(&bench->heap, &bench->timers[timer]);
    } else if (bench->kind == TIMER_WHEEL) {
        wheel_cancel(&bench->wheel, &bench->timers[timer]);
    } else {
        tiered_cancel(&bench->tiered, &bench->timers[timer]);
    }
    bench->armed[timer] = false;
    check(bench);
}

int64_t bench_alarm_ms(const TimerBench *bench) {
    if (bench->kind == TIMER_HEAP) {
        return bench->heap.alarm_ms;
    }
    return bench->kind == TIMER_WHEEL ? wheel_alarm_ms(&bench->wheel)
                                      : tiered_alarm_ms(&bench->tiered);
}

void bench_run_to(TimerBench *bench, int64_t ms) {
    bench->fired_count = 0;
    while (bench_alarm_ms(bench) <= ms) {
        if (bench->kind == TIMER_HEAP) {
            heap_wake(&bench->heap);
        } else if (bench->kind == TIMER_WHEEL) {
            wheel_wake(&bench->wheel);
        } else {
            tiered_wake(&bench->tiered);
        }
        check(bench);
    }
    bench->now_ms = ms;
}
