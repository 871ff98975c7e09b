/* What every kind of hash table has in common: its entries, the hash of a key, samples, and the
 * order in which a cursor takes its buckets. table.h is the face that the rest of keystep uses. */
#pragma once

#include "context.h"
#include "structures/sds.h"

typedef union {
    struct Object *object;             /* in the key dict */
    int64_t deadline_ms;               /* in the expires dict */
    Sds *text;                         /* in a hash */
    double score;                      /* in a sorted set */
    struct Interest *interest;         /* in the table of keys that clients watch or wait for */
    struct Topic *topic;               /* in the table of channels */
    struct Subscription *subscription; /* in a client's own */
    void *foreign; /* in a table kept outside the engine, whose types it cannot name */
} TableValue;

/* It stays at one address for as long as it is in the table. */
typedef struct {
    Sds *key;
    TableValue value;
} TableEntry;

/* Where a key is, or where it would be added. */
typedef struct {
    TableEntry *entry; /* NULL if it is not there */
    size_t side;       /* 1 for the new array of buckets, during a rehash; otherwise 0 */
    size_t bucket;
} TablePlace;

/* The first few entries that one rehash step moved, for the picture. */
typedef struct MovedEntries {
    const TableEntry *first[16];
    size_t count;
} MovedEntries;

static inline void moved_entries_note(MovedEntries *moved, const TableEntry *entry) {
    if (moved->count < COUNT_OF(moved->first)) {
        moved->first[moved->count++] = entry;
    }
}

/* Up to `wanted` of the entries that are offered, each with the same chance. */
typedef struct {
    Random *random;
    const TableEntry **found;
    size_t wanted, seen;
} EntrySample;

void sample_offer(EntrySample *sample, const TableEntry *entry);

/* Frees an entry's key and value. */
typedef void TableRelease(Context *ctx, const TableEntry *entry);

/* May remove the entry it is given, and no other. */
typedef void TableVisit(void *visitor, const TableEntry *entry);

static inline bool role_is_of_database(DictRole role) {
    return role == DICT_KEYS || role == DICT_EXPIRES;
}

/* For events: the key whose value a table is, if any. */
Bytes role_owner(const Context *ctx, DictRole role);

/* Whether a table that holds `used` in room for `capacity` must do without `buckets` new ones. */
bool growth_waits_for_memory(const Context *ctx, DictRole role, size_t used, size_t capacity,
                             size_t buckets);

uint64_t key_hash(const Context *ctx, Bytes key);

/* A bucket's place in scan order among `size` buckets; equally, the bucket at that place. */
uint64_t scan_order(uint64_t bucket, uint64_t size);

/* The cursor that follows this one among `size` buckets; 0 after the last. */
uint64_t scan_advance(uint64_t cursor, uint64_t size);
