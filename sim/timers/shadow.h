/* Shadows every deadline of the engine with a heap, a wheel and tiered wheels, and keeps score.
 *
 * A client's command sets, moves or cancels the timers. The engine's own expiry does not: each
 * timer fires when it would have, frees nothing, and costs the engine no time. So all four face
 * the same deadlines, and the keyspace stays true to Redis. */
#pragma once

#include "keyspace/db.h"
#include "timers/heap.h"
#include "timers/tiered.h"
#include "timers/wheel.h"

/* The first three match TimerKind. */
typedef enum {
    RIVAL_HEAP,
    RIVAL_WHEEL,
    RIVAL_TIERED,
    RIVAL_SWEEP,
    RIVAL_COUNT
} Rival;

typedef struct {
    size_t dead_held;        /* past their deadline and not yet let go */
    size_t released;         /* let go after their deadline */
    int64_t worst_late_ms;   /* among those */
    int64_t longest_held_ms; /* among those still held; kept for the sweep alone, as no timer lags
                                by over a tick */
    /* All four need the expires dict, for TTL and lazy expiry. These count what each adds to it. */
    int64_t work;
    size_t bytes;
} Score;

typedef struct {
    TimerHost host;           /* first, so that the timers' callbacks can find the rest */
    Context quiet;            /* for `watches`: no listener, and its own memory and clock */
    Table dicts[DB_COUNT];    /* of watches, by key name */
    Table *watches[DB_COUNT]; /* each database's; SWAPDB swaps two of these */
    Heap heap;
    Wheel wheel;
    Tiered tiered;
    Score scores[RIVAL_COUNT];
    struct Watch *oldest_dead, *newest_dead; /* that the sweep still holds */
    /* A key lives through its deadline's millisecond, so those due in the latest one are apart. */
    int64_t latest_due_ms;
    size_t just_due[RIVAL_COUNT];
} Shadow;

void shadow_init(Shadow *shadow, Arena *arena, EventSink events);
void shadow_release(Shadow *shadow);

/* Makes room for so many deadlines, in a database that has none yet. */
void shadow_expect(Shadow *shadow, size_t db, size_t deadlines);

/* Give it every event of the engine. It acts on those about deadlines, in database `db`. */
void shadow_follow(Shadow *shadow, const Event *event, size_t db, int64_t now_ms);

/* When one of the timers next has something to do, or NEVER; and doing that. */
int64_t shadow_alarm_ms(const Shadow *shadow);
void shadow_wake(Shadow *shadow);

Score shadow_score(const Shadow *shadow, Rival rival, int64_t now_ms);

/* The timer of the key that an event names, looking in `db` first. */
const Timer *shadow_timer(const Shadow *shadow, size_t db, Bytes key, TimerKind kind);
