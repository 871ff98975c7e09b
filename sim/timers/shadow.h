/* Shadows every deadline of the engine, a key's or a field's, with a heap, a wheel and tiered
 * wheels, and keeps score.
 *
 * A client's command sets, moves or cancels the timers. The engine's own expiry does not: each
 * timer fires when it would have, frees nothing, and costs the engine no time. So all face
 * the same deadlines, and the keyspace stays true to Redis. */
#pragma once

#include "keyspace/db.h"
#include "timers/heap.h"
#include "timers/rival.h"
#include "timers/shape.h"
#include "timers/tiered.h"
#include "timers/wheel.h"

typedef struct {
    size_t dead_held;        /* past their deadline and not yet let go */
    size_t released;         /* let go after their deadline */
    int64_t worst_late_ms;   /* among those */
    int64_t longest_held_ms; /* among those still held; kept for the server's own, as no timer
 lags by over a tick */
    /* All need the expires dict, for TTL and lazy expiry. These count what each adds to it. For
     * RIVAL_FIELDS they are in field_costs.h. */
    int64_t work;
    size_t bytes;
} Score;

/* One database's watches. */
typedef struct {
    Table of_keys, of_fields;
} Watches;

typedef struct {
    struct Watch *oldest, *newest;
} DeadWatches;

typedef struct {
    TimerHost host; /* first, so that the timers' callbacks can find the rest */
    Context quiet;  /* for `watches`: no listener, and its own memory and clock */
    Watches stores[DB_COUNT];
    Watches *watches[DB_COUNT]; /* each database's; SWAPDB swaps two of these */
    Heap heap;
    Wheel wheel;
    Tiered tiered;
    Score scores[RIVAL_COUNT];
    DeadWatches dead[RIVAL_COUNT]; /* that the server still holds */
    Rivals have_run;
    /* A key lives through its deadline's millisecond, so those due in the latest one are apart. */
    int64_t latest_due_ms;
    size_t just_due[RIVAL_COUNT];
} Shadow;

void shadow_init(Shadow *shadow, Arena *arena, EventSink events);
void shadow_release(Shadow *shadow);

/* Builds the wheels anew, and files their timers in them. The scores stay as they are. A shape that
 * names no part is the one that they start with. */
void shadow_reshape(Shadow *shadow, WheelShape shape, int64_t now_ms);

/* Makes room for so many deadlines, in a database that has none yet. */
void shadow_expect(Shadow *shadow, size_t db, size_t deadlines);

/* Give it every event of the engine. It acts on those about deadlines, in database `db`. */
void shadow_follow(Shadow *shadow, const Event *event, size_t db, const Clock *clock);

/* When one of the timers next has something to do, or NEVER; and doing that. */
int64_t shadow_alarm_ms(const Shadow *shadow);
void shadow_wake(Shadow *shadow);

/* Before this time the wheels only turn. A leap does that, with its work but not its events. */
int64_t shadow_quiet_until_ms(const Shadow *shadow);
void shadow_leap(Shadow *shadow, int64_t to_ms);

Score shadow_score(const Shadow *shadow, Rival rival, int64_t now_ms);

/* Whose deadline a timer keeps. `field` is empty unless `is_field`. */
typedef struct {
    bool is_field;
    Bytes key, field;
} TimerOwner;

TimerOwner shadow_owner(const Timer *timer, TimerKind kind);
