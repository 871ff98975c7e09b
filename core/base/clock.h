/* Virtual time. It moves when a script waits and when the engine works, by the modelled costs
 * below. That is how an expiry cycle can run out of its time budget with no real clock around. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* 2026-01-01T00:00:00Z, when every world starts. */
#define CLOCK_START_UNIX_MS INT64_C(1767225600000)
#define CLOCK_LATEST_MS INT64_C(99999999999999) /* at which one may be made to start */
#define NS_PER_US INT64_C(1000)
#define NS_PER_MS INT64_C(1000000)

/* Modelled nanoseconds: the right order of magnitude for a server core, not measurements.
 * docs/fidelity.md shows this table. */
typedef enum {
    COST_COMMAND = 1000,
    COST_KEY_VISITED = 200,
    COST_KEY_EXPIRED = 1500,
    COST_ELEMENT_VISITED = 20,
    COST_BYTE_VISITED = 1,
    COST_ELEMENT_FREED = 500,
    COST_ENTRY_MOVED = 100,
    COST_KEY_SAVED = 1000,
    COST_PAGE_MAPPED = 40, /* by a fork */
    COST_PAGE_COPIED = 2000,
    COST_FSYNC = 1000000,
    COST_POLL = 1000,     /* each time the loop waits */
    COST_SOCKET_IO = 4000 /* one read or one write */
} Cost;

typedef struct {
    int64_t now_ns;  /* since the start */
    int64_t busy_ns; /* spent working; budgets are measured against this */
    /* When real clients are served, the clock starts at the wall's time and work does
     * not move it. Otherwise this is 0. */
    int64_t wall_start_ms;
    int64_t shift_ms; /* of the time of day, in a world that starts when a snapshot was taken */
} Clock;

static inline void clock_spend(Clock *clock, Cost cost, size_t times) {
    const int64_t spent_ns = (int64_t)cost * (int64_t)times;
    clock->now_ns += clock->wall_start_ms == 0 ? spent_ns : 0;
    clock->busy_ns += spent_ns;
}

static inline int64_t clock_busy_us(const Clock *clock) {
    return clock->busy_ns / NS_PER_US;
}

static inline int64_t clock_us(const Clock *clock) {
    return clock->now_ns / NS_PER_US;
}

static inline int64_t clock_ms(const Clock *clock) {
    return clock->now_ns / NS_PER_MS;
}

static inline int64_t clock_unix_ms(const Clock *clock) {
    return (clock->wall_start_ms == 0 ? CLOCK_START_UNIX_MS : clock->wall_start_ms) +
           clock->shift_ms + clock_ms(clock);
}

static inline int64_t clock_unix_us(const Clock *clock) {
    return clock_unix_ms(clock) * 1000 + clock_us(clock) % 1000;
}

/* A deadline is a Unix time in milliseconds, or this. */
#define NO_DEADLINE INT64_C(-1)

/* A key or a field lives through the millisecond of its deadline. */
static inline bool deadline_has_passed(int64_t deadline_ms, int64_t now_ms) {
    return deadline_ms != NO_DEADLINE && now_ms > deadline_ms;
}
