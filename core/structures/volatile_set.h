/* The volatile set: how Valkey keeps the deadlines of one hash's fields. Valkey: vset.
 *
 * Up to 127 items are one sorted array. Beyond that they are only roughly in order: time is cut
 * into windows, and a radix tree holds an unsorted bag for each, keyed by the time that it ends.
 *
 *     ──────────────┬───────┬───────┬───────────────┬──▶ time
 *      c a f        │ e b   │ g d   │ h             │
 *                 8192    12000   16384           24576
 *
 * A window starts 8,192 ms wide and splits when it is full, down to 16 ms; one that is full even
 * then becomes a hash table. Nothing is freed from a window until the whole of it is past. So an
 * item needs no links and a window no order, and the price is that an item may be 8 s late. */
#pragma once

#include "context.h"
#include "structures/bag.h"
#include "structures/radix.h"

enum {
    WINDOW_WIDEST_MS = 8192,
    WINDOW_NARROWEST_MS = 16,
    WINDOW_KEY_WIDTH = 8
};

typedef struct TimeWindow {
    RadixNode leaf; /* its key is its end: every deadline in it is before that */
    Bag bag;
} TimeWindow;

/* Zero is an empty one. Nothing points back at it, so it may be moved. */
typedef struct VolatileSet {
    Bag sorted; /* in use while the tree is empty */
    Radix tree;
    size_t count;
    size_t bag_bytes; /* of all the windows */
    uint64_t touched; /* items and nodes, so far */
} VolatileSet;

void volatile_add(Context *ctx, VolatileSet *set, Expiring *item);

/* The item must be there. */
void volatile_remove(Context *ctx, VolatileSet *set, Expiring *item);

/* Gives an item that is there another deadline. Unlike removing and adding it, this leaves a tree a
 * tree, and within the same 16 ms it moves nothing. */
void volatile_move(Context *ctx, VolatileSet *set, Expiring *item, int64_t deadline_ms);

/* The next item that the sweep may free now, or NULL: in a tree, one whose window has ended. */
Expiring *volatile_first_due(const VolatileSet *set, int64_t now_ms);

/* The time from which volatile_first_due gives an item, or INT64_MAX if the set is empty. */
int64_t volatile_next_due_ms(const VolatileSet *set);

/* Reports nothing, and never touches the items, which may be freed already. */
void volatile_clear(Context *ctx, VolatileSet *set);

/* What it has allocated. */
size_t volatile_bytes(const VolatileSet *set);

static inline size_t volatile_count(const VolatileSet *set) {
    return set->count;
}

static inline bool volatile_is_tree(const VolatileSet *set) {
    return set->tree.count > 0;
}

static inline const TimeWindow *time_window_of(const RadixNode *leaf) {
    return (const TimeWindow *)leaf;
}

/* The end of the stretch of this width that a time falls in. */
static inline uint64_t window_end(uint64_t time_ms, uint64_t width_ms) {
    return (time_ms / width_ms + 1) * width_ms;
}

/* The earliest deadline that a window would take. */
uint64_t volatile_window_start(const VolatileSet *set, const TimeWindow *window);

/* A walk, window by window. Start as zero, but for the set. */
typedef struct {
    const VolatileSet *set;
    const TimeWindow *window;
    const Expiring *item;
    size_t index; /* of the next item in its bag */
} VolatileWalk;

/* NULL when there are no more. */
const Expiring *volatile_next(VolatileWalk *walk);
