/* What eviction knows about a value's use: 24 bits in its object, read in one of two ways.
 *
 *     LRU   [the second it was last used: 24]          the clock wraps after 194 days
 *     LFU   [the minute it was last used: 16][counter: 8]
 *
 * The counter rises ever more reluctantly, so eight bits can tell ten uses from a million, and it
 * loses one for each idle minute, so that yesterday's favourite can go. */
#pragma once

#include "types/object.h"

enum {
    LFU_INITIAL = 5 /* a new key gets a little time to prove itself */
};

void access_start(const Context *ctx, Object *value);
void access_touch(Context *ctx, Object *value);

/* Under LRM, whose 24 bits are LRU's, only this stamps a value. The key may have gone. */
void access_note_change(const Context *ctx, const Table *keys, Bytes key);

size_t access_idle_seconds(const Context *ctx, const Object *value);

/* The counter, less what it has lost since it was stored. */
size_t access_counter(const Context *ctx, const Object *value);

/* One use in this many raises the counter. */
uint64_t access_odds(const Context *ctx, size_t counter);

/* For RESTORE. Each applies only under a policy of its kind. */
void access_set_idle(const Context *ctx, Object *value, int64_t seconds);
void access_set_counter(const Context *ctx, Object *value, size_t counter);
