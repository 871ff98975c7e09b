/* What a hash keeps once its fields may expire. A listpackex is in order by itself. A table's
 * fields are filed in ebuckets or in a volatile set, whichever the server has; this is their one
 * face. */
#pragma once

#include "structures/ebuckets.h"
#include "structures/pack.h"
#include "structures/table.h"
#include "structures/volatile_set.h"

/* What the 48 bits of a timer in Redis can hold. */
#define EBUCKETS_LATEST_MS ((INT64_C(1) << 48) - 1)

typedef struct HashTimers {
    /* The whole hash, as its database knows it: see keyspace/timed_hashes.h. NO_DEADLINE while the
     * database does not. */
    Expiring filed;
    Packed *pack; /* of a listpackex */
    Ebuckets ordered;
    VolatileSet windows;
} HashTimers;

HashTimers *hash_timers_new(Context *ctx);

/* With the block, if it has one. It never touches a table's fields. */
void hash_timers_free(Context *ctx, HashTimers *timers);

/* Gives a table's field this deadline in place of any other, or NO_DEADLINE. */
void hash_timers_set(Context *ctx, HashTimers *timers, TableEntry *field, int64_t deadline_ms);

/* For a field that is about to be freed. */
void hash_timers_stop(Context *ctx, HashTimers *timers, const TableEntry *field);

/* The field of a table that the sweep may free now, or NULL. */
const Expiring *hash_timers_due(const HashTimers *timers, int64_t now_ms);
