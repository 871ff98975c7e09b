/* Valkey's hash table: an array of the cache lines that cache_line.h describes.
 *
 * A dict spends an entry on each element, and a lookup hops from entry to entry and from each to
 * its name. Here a bucket points straight at up to seven elements, so a lookup usually reads one
 * line and one element, and a miss only the line.
 *
 * It resizes as a dict does, with two arrays and a bucket moved at each lookup: line_rehash.h.
 * A table owns its lines and entries. Keys and values belong to whoever put them in. */
#pragma once

#include "structures/cache_line.h"

typedef struct {
    CacheLine *buckets;
    size_t size; /* a power of two, or 0 */
    size_t used;
    size_t children; /* lines beyond the array */
} LineArray;

/* Zero but for its role, this is an empty table. */
typedef struct {
    DictRole role;
    unsigned pauses;     /* while above 0, no element changes its slot */
    size_t rehash_index; /* the old array's buckets before this one have been moved */
    LineArray arrays[2]; /* the second exists only during a rehash */
} LineTable;

static inline size_t lines_count(const LineTable *table) {
    return table->arrays[0].used + table->arrays[1].used;
}

static inline bool lines_are_rehashing(const LineTable *table) {
    return table->arrays[1].size > 0;
}

/* The chain that a hash, or a cursor, falls on. */
static inline CacheLine *lines_chain(const LineArray *array, uint64_t hash) {
    return &array->buckets[hash & (array->size - 1)];
}

/* Listeners know a table only by its face, which starts at the same address: see table.h. */
static inline const struct Table *lines_face(const LineTable *table) {
    return (const struct Table *)table;
}

/* The chain that a search reads on one side; NULL if that side is empty, or the chain has moved. */
CacheLine *lines_chain_to_search(const LineTable *table, size_t side, uint64_t hash);

/* Where a lookup ends, and how many names it compared on the way. */
typedef struct {
    TablePlace place;
    LineSlot slot;
    size_t compared;
} LineSearch;

/* Looks without the rehash step or the event, so it changes nothing. */
LineSearch lines_search(const Context *ctx, const LineTable *table, Bytes key);

/* These do what their namesakes in dict.h do. */
TableEntry *lines_find(Context *ctx, LineTable *table, Bytes key);
TablePlace lines_prepare(Context *ctx, LineTable *table, Bytes key);
TableEntry *lines_put(Context *ctx, LineTable *table, TablePlace place, Sds *key, TableValue value);
bool lines_remove(Context *ctx, LineTable *table, Bytes key, TableEntry *removed);
void lines_clear(Context *ctx, LineTable *table, TableRelease *release);

/* Fills the holes in a chain from its end, so that it is no longer than it need be. A removal does
 * this itself, unless the table is paused. */
void lines_close_holes(Context *ctx, LineTable *table, size_t side, size_t bucket);
