/* The dict: a chained hash table that resizes without ever stopping the server.
 *
 * Moving a million entries at once would freeze every client. So a dict that must grow or shrink
 * opens a second table and keeps both. Each later find, add or delete first moves one bucket from
 * the old table to the new. Meanwhile lookups try both tables and new entries go to the new one,
 * so the old one only ever empties.
 *
 * A dict owns its tables and entries. Keys and values belong to whoever put them in. */
#pragma once

#include "context.h"
#include "structures/sds.h"

typedef union {
    struct Object *object;     /* in the key dict */
    int64_t deadline_ms;       /* in the expires dict */
    Sds *text;                 /* in a hash */
    double score;              /* in a sorted set */
    struct Interest *interest; /* in the dict of keys that clients watch or wait for */
    void *foreign;             /* in a dict kept outside the engine, whose types it cannot name */
} DictValue;

typedef struct DictEntry {
    Sds *key;
    DictValue value;
    struct DictEntry *next;
} DictEntry;

typedef struct {
    DictEntry **buckets;
    size_t size; /* a power of two, so that a bucket is the hash's last few bits; or 0 */
    size_t used;
} DictTable;

/* Zero but for its role, this is an empty dict. */
typedef struct Dict {
    DictTable tables[2]; /* the second exists only during a rehash */
    size_t rehash_index; /* the old table's buckets before this one have been moved */
    unsigned pauses;     /* while above 0, nothing moves */
    DictRole role;
} Dict;

/* The first few entries that one rehash step moved, for the picture. */
typedef struct MovedEntries {
    const DictEntry *first[8];
    size_t count;
} MovedEntries;

/* Where a key is, or where it would be added. */
typedef struct {
    DictEntry *entry; /* NULL if it is not there */
    size_t table, bucket;
} DictPlace;

typedef void DictRelease(Context *ctx, const DictEntry *entry);

enum {
    DICT_MIN_SIZE = 4
};

size_t dict_count(const Dict *dict);
size_t dict_buckets(const Dict *dict); /* of both tables */
bool dict_is_rehashing(const Dict *dict);
uint64_t dict_hash(const Context *ctx, Bytes key);

/* Looks without the rehash step or the event, so it changes nothing. */
DictPlace dict_peek(const Context *ctx, const Dict *dict, Bytes key);

DictEntry *dict_find(Context *ctx, Dict *dict, Bytes key);

/* Adding has two halves, so that a caller makes a key only if it is new: dict_prepare does the
 * step, the grow test and the duplicate test; dict_put links the entry in. */
DictPlace dict_prepare(Context *ctx, Dict *dict, Bytes key);
DictEntry *dict_put(Context *ctx, Dict *dict, DictPlace place, Sds *key, DictValue value);

/* Both halves, for a key known to be new. */
DictEntry *dict_add(Context *ctx, Dict *dict, Sds *key, DictValue value);

/* Returns whether the key was there, and hands its key and value back through `removed`. */
bool dict_remove(Context *ctx, Dict *dict, Bytes key, DictEntry *removed);

/* Empties the dict. `release` frees each key and value, and may be NULL. */
void dict_clear(Context *ctx, Dict *dict, DictRelease *release);

/* Starts moving to the smallest table that holds `count` entries, unless a move is under way. */
void dict_resize(Context *ctx, Dict *dict, size_t count);

/* Whether the table is under 10% full, and so worth shrinking. */
bool dict_is_sparse(const Context *ctx, const Dict *dict);
void dict_shrink_if_sparse(Context *ctx, Dict *dict);

/* Moves up to `steps` buckets. */
void dict_rehash(Context *ctx, Dict *dict, size_t steps);
