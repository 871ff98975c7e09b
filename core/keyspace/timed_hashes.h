/* How a database finds its hashes that have field deadlines.
 *
 * Redis files each under its earliest deadline, in ebuckets of the database's own, so whichever is
 * due is at the front. Valkey only lists them, in a table that its sweep must search. */
#pragma once

#include "types/object.h"

typedef struct {
    Ebuckets by_deadline;
    Table listed; /* it shares the names of the key table */
    uint64_t cursor;
} TimedHashes;

TimedHashes timed_hashes_new(void);
size_t timed_hashes_count(const TimedHashes *all);
void timed_hashes_clear(Context *ctx, TimedHashes *all);

/* For a value of any type, as it comes under this name or leaves it. A hash takes its place in the
 * order along. */
void timed_hashes_enter(Context *ctx, TimedHashes *all, const TableEntry *key);
void timed_hashes_leave(Context *ctx, TimedHashes *all, const TableEntry *key);

/* Files a hash as its deadlines now are, or takes it out if it has none. */
void timed_hashes_file(Context *ctx, TimedHashes *all, const TableEntry *key);

/* Whether Redis does so, after a command has set or replaced deadlines of which `touched_ms` was
 * the earliest. It spares itself the work while the hash is filed nearly right. */
bool timed_hashes_is_misfiled(Context *ctx, const Object *hash, int64_t touched_ms);
