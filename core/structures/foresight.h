/* Not Redis, and no part of the textbook. A lookup in a large dict is a chain of trips to memory,
 * each waiting for the last. Whoever knows the keys that are coming can have the processor make
 * those trips beforehand, one for each key at a time. This only reads, and changes nothing that can
 * be seen. */
#pragma once

#include "structures/table.h"

typedef enum {
    FETCH_BUCKET,
    FETCH_ENTRY,
    FETCH_PAIR, /* its key and its value, and the next entry */
    FETCH_NEXT_PAIR,
    FETCH_COUNT
} Fetch;

/* Each is cheap only some time after the one before it. */
void table_fetch_ahead(const Table *table, uint64_t hash, Fetch fetch);
