/* The one face of every hash table: the keyspace, and the large forms of a hash, a set and a sorted
 * set. Behind it is the dict of dict.h, which is the file to read, or Valkey's table of cache
 * lines, in line_table.h. A kind of table is files of its own and a case in each function here.
 *
 * Any kind has a power of two of buckets, and two such sides while it rehashes: 0 is the old and 1
 * the new. It owns its entries. Keys and values belong to whoever put them in. */
#pragma once

#include "structures/dict.h"
#include "structures/line_table.h"

/* Zero is an empty table too. */
typedef struct Table {
    union { /* both start with the role, the pauses and the index, so either may be asked for those
             */
        Dict dict;
        LineTable lines;
    };
    bool is_of_lines;
    bool keeps_size; /* however sparse it gets, for now */
} Table;

enum {
    TABLE_MIN_SIZE = DICT_MIN_SIZE
};

static inline Table table_new(DictRole role) {
    return (Table){.dict = {.role = role}};
}

/* Its shape. These change nothing. */
DictRole table_role(const Table *table);
size_t table_count(const Table *table);
size_t table_buckets(const Table *table); /* of both sides */
size_t table_size(const Table *table, size_t side);
size_t table_used(const Table *table, size_t side);
size_t table_larger_size(const Table *table);
size_t table_smaller_size(const Table *table); /* of the sides that exist */
bool table_is_rehashing(const Table *table);
size_t table_rehash_index(const Table *table); /* the first old bucket not yet moved */
bool table_is_full(const Table *table);        /* so that the next add would start to grow it */

/* For those who show the inside of a bucket. NULL for a dict, and before the first buckets. */
const LineTable *table_lines(const Table *table);

/* Whether it is a dict in which the last element of each chain has no entry. */
bool table_has_bare_ends(const Profile *profile, const Table *table);

/* What MEMORY USAGE counts for the table itself: its header, buckets and entries, but no element.
 */
size_t table_bytes(const Profile *profile, const Table *table);

/* Looks without the rehash step or the event. */
TablePlace table_peek(const Context *ctx, const Table *table, Bytes key);
TableEntry *table_find(Context *ctx, Table *table, Bytes key);

/* Adding has two halves, so that a caller makes a key only if it is new. table_add does both. */
TablePlace table_prepare(Context *ctx, Table *table, Bytes key);
TableEntry *table_put(Context *ctx, Table *table, TablePlace place, Sds *key, TableValue value);
TableEntry *table_add(Context *ctx, Table *table, Sds *key, TableValue value);

/* Returns whether the key was there, and hands its key and value back through `removed`. Where
 * the profile shrinks on delete, a database's table does so here. A value's is left to its owner,
 * which may have more to remove first. */
bool table_remove(Context *ctx, Table *table, Bytes key, TableEntry *removed);

/* `release` may be NULL. */
void table_clear(Context *ctx, Table *table, TableRelease *release);

/* Resizing. Nothing moves between a pause and its resume. */
void table_resize(Context *ctx, Table *table, size_t count);
bool table_is_sparse(const Context *ctx, const Table *table);
void table_shrink_if_sparse(Context *ctx, Table *table);
void table_keep_size(Table *table, bool keeps);
void table_rehash(Context *ctx, Table *table, size_t steps);
void table_pause(Table *table);
void table_resume(Table *table);

/* Cron's care for a database's table: it shrinks a sparse one, and in some versions grows a full.
 */
bool table_needs_fitting(const Context *ctx, const Table *table);
void table_fit(Context *ctx, Table *table);

/* Cursors and random picks, with the promises that dict_walk.h states. */
uint64_t table_scan(Context *ctx, Table *table, uint64_t cursor, TableVisit *visit, void *visitor);
const TableEntry *table_random(Context *ctx, Table *table);
const TableEntry *table_fair_random(Context *ctx, Table *table);
size_t table_some_entries(Context *ctx, Table *table, const TableEntry **found, size_t wanted);

/* Visits the bucket that `index` falls on in each side, with no promise across a resize. */
void table_visit_index(Table *table, uint64_t index, TableVisit *visit, void *visitor);

/* What is left of one bucket, from `entry` on. */
typedef struct {
    const TableEntry *entry; /* NULL if nothing is */
    const DictEntry *link;   /* in a dict */
    LineSlot slot;           /* in a chain of cache lines */
} Bucket;

/* The bucket that `index`, or a hash, falls on. A side that does not exist has only empty ones. */
Bucket table_bucket(const Table *table, size_t side, uint64_t index);
Bucket bucket_rest(Bucket bucket);
size_t bucket_length(Bucket bucket);

/* Start as {.table = table}. Only an entry that the walk has left behind may be removed, and
 * then the table must be paused. */
typedef struct {
    const Table *table;
    const TableEntry *entry;
    size_t side, next_bucket;
    Bucket at;
} TableWalk;

/* NULL after the last entry. */
const TableEntry *table_walk_next(TableWalk *walk);

/* Hints to the processor of what will soon be read: a key's bucket, or a walk's next buckets. */
void table_prefetch(const Context *ctx, const Table *table, Bytes key);
void table_prefetch_ahead(const TableWalk *walk, size_t buckets);
