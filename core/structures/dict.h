/* The dict: a chained hash table that resizes without ever stopping the server.
 *
 * Moving a million entries at once would freeze every client. So a dict that must grow or shrink
 * opens a second table and keeps both. Each later find, add or delete first moves one bucket from
 * the old table to the new. Meanwhile lookups try both tables and new entries go to the new one,
 * so the old one only ever empties.
 *
 * In Redis 8.8 the bucket that moves is, where possible, the one that the lookup was about to read.
 *
 * A dict owns its tables and entries. Keys and values belong to whoever put them in. */
#pragma once

#include "structures/table_entry.h"

typedef struct DictEntry {
    TableEntry pair;
    struct DictEntry *next;
} DictEntry;

typedef struct {
    DictEntry **buckets;
    size_t size; /* a power of two, so that a bucket is the hash's last few bits; or 0 */
    size_t used;
} DictTable;

/* Zero but for its role, this is an empty dict. */
typedef struct {
    DictRole role;
    unsigned pauses;     /* while above 0, nothing moves */
    size_t rehash_index; /* the old table's buckets before this one have been moved */
    DictTable tables[2]; /* the second exists only during a rehash */
} Dict;

enum {
    DICT_MIN_SIZE = 4
};

size_t dict_count(const Dict *dict);
size_t dict_buckets(const Dict *dict); /* of both tables */
bool dict_is_rehashing(const Dict *dict);

/* Whether the last element of each chain does without an entry. */
bool dict_has_bare_ends(const Profile *profile, DictRole role);

/* Looks without the rehash step or the event, so it changes nothing. */
TablePlace dict_peek(const Context *ctx, const Dict *dict, Bytes key);

TableEntry *dict_find(Context *ctx, Dict *dict, Bytes key);

/* Adding has two halves, so that a caller makes a key only if it is new: dict_prepare does the
 * step, the grow test and the duplicate test; dict_put links the entry in. */
TablePlace dict_prepare(Context *ctx, Dict *dict, Bytes key);
TableEntry *dict_put(Context *ctx, Dict *dict, TablePlace place, Sds *key, TableValue value);

/* Returns whether the key was there, and hands its key and value back through `removed`. */
bool dict_remove(Context *ctx, Dict *dict, Bytes key, TableEntry *removed);

/* Empties the dict. `release` frees each key and value, and may be NULL. */
void dict_clear(Context *ctx, Dict *dict, TableRelease *release);

/* Starts moving to the smallest table that holds `count` entries, unless a move is under way. */
void dict_resize(Context *ctx, Dict *dict, size_t count);

/* Whether it has as many entries as buckets: one to a chain, on average. */
bool dict_is_full(const Dict *dict);
void dict_grow_if_full(Context *ctx, Dict *dict);

/* Whether it is empty enough to be shrunk now. */
bool dict_is_sparse(const Context *ctx, const Dict *dict);

/* Moves up to `steps` buckets. */
void dict_rehash(Context *ctx, Dict *dict, size_t steps);
