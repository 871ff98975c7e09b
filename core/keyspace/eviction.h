/* Eviction: choosing which key goes when memory is over maxmemory.
 *
 * Keeping keys in order of use would cost two pointers each and a relink on every read. Instead
 * Redis samples a few keys, and keeps the 16 best candidates it has met in a pool. The victim is
 * the best in the pool, which is nearly always among the best of all. */
#pragma once

#include "keyspace/db.h"

enum {
    POOL_SIZE = 16,
    KEY_SAMPLE_MAX = 64
};

typedef struct {
    Sds *key;
    size_t db;
    uint64_t score; /* as it was when sampled */
} Candidate;

/* Start as {.memory = {.arena = arena}}. */
typedef struct {
    Candidate pool[POOL_SIZE]; /* the best last */
    size_t count;
    size_t next_db; /* for the random policies */
    Pool memory;    /* for the candidates' names, apart from the data's */
} Eviction;

/* The keys of one sample, for the picture. */
typedef struct KeySample {
    const TableEntry *entries[KEY_SAMPLE_MAX];
    size_t count;
} KeySample;

/* How good a victim this key is under the current policy. Higher goes sooner. */
uint64_t eviction_score(const Context *ctx, const Db *db, Bytes key);

typedef struct {
    Db *db; /* NULL if the policy allows no key to go */
    Bytes key;
} Victim;

/* The key to evict next, from all DB_COUNT databases. Once it has gone, say so. */
Victim eviction_choose(Context *ctx, Eviction *eviction, Db *dbs);
void eviction_forget_victim(const Context *ctx, Eviction *eviction);

void eviction_release(Eviction *eviction);
