/* Two ways to visit a dict's entries: a bucket at a time, with a cursor that survives resizing; and
 * at random. */
#pragma once

#include "structures/dict.h"

/* Visits the bucket at `cursor` and returns the next cursor. Both start and end at 0. An entry
 * that is there throughout is visited at least once, however the dict resizes between calls. */
uint64_t dict_scan(const Context *ctx, Dict *dict, uint64_t cursor, TableVisit *visit,
                   void *visitor);

/* Both need a dict that is not empty. The first picks a bucket and then an entry in it, which
 * favours entries with a bucket to themselves. The second picks from a run of neighbouring
 * buckets, which evens out most of that, in the versions that do so. */
const TableEntry *dict_random(Context *ctx, Dict *dict);
const TableEntry *dict_fair_random(Context *ctx, Dict *dict);

/* Up to `wanted` entries from a run of neighbouring buckets. Returns how many it found. */
size_t dict_some_entries(Context *ctx, Dict *dict, const TableEntry **found, size_t wanted);
