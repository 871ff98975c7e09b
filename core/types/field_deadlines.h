/* The deadlines of a hash's fields, in whichever form the hash has. Nothing here reports a deadline
 * or tells the database of it: commands do, through keyspace/timed_hashes.h. */
#pragma once

#include "types/hash.h"

/* NULL unless the hash is a table that keeps its deadlines so. */
const Ebuckets *hash_ebuckets(const Object *hash);
const VolatileSet *hash_volatile_set(const Object *hash);

/* Converts a plain listpack, which has nowhere to keep a deadline. */
void hash_allow_deadlines(Context *ctx, Object *hash);

/* The field must be there. NO_DEADLINE clears its deadline. */
void hash_set_deadline(Context *ctx, Object *hash, Bytes field, int64_t deadline_ms);

/* Without a search that anybody sees. NO_DEADLINE for a missing field too. */
int64_t hash_peek_deadline(const Context *ctx, const Object *hash, Bytes field);

/* Walks the fields that have deadlines, dead or alive: in their order, but for a volatile set's.
 * Start as {.hash = hash}, which may be a value of any type. */
typedef struct {
    const Object *hash;
    Bytes field; /* good until the next call */
    int64_t deadline_ms;
    size_t offset;
    const Expiring *item;
    VolatileWalk windows;
    Digits digits;
} DeadlineWalk;

bool hash_next_deadline(DeadlineWalk *walk);

/* The first of that walk; or NO_DEADLINE. */
int64_t hash_first_deadline(const Object *hash);

/* Stands a new walk on the field that the sweep may free now. Returns whether there is one. */
bool hash_find_due(DeadlineWalk *walk, int64_t now_ms);
