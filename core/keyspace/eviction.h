/* Eviction: choosing which key goes when memory is over maxmemory.
 *
 * Keeping keys in order of use would cost two pointers each and a relink on every read. Instead
 * Redis samples a few keys, and keeps the 16 best candidates it has met in a pool. The victim is
 * the best in the pool, which is nearly always among the best of all.
 *
 * Redis 3.0 has a pool for each database, takes a victim from each in turn, and for volatile-ttl
 * keeps nothing: the best of a few draws goes. */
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

typedef struct {
    Candidate at[POOL_SIZE]; /* the best last */
    size_t count;
} Candidates;

/* Start as {.memory = {.arena = arena}}. */
typedef struct {
    Candidates pools[DB_COUNT]; /* only the first, where the databases share one */
    size_t next_db;             /* for the random policies */
    bool is_unfinished;         /* a timer will carry on at the next pass of the loop */
    Pool memory;                /* for the candidates' names, apart from the data's */
} Eviction;

static inline size_t eviction_pool_of(const Context *ctx, size_t db) {
    return ctx->profile->evicts_across_dbs ? 0 : db;
}

/* Whether candidates are remembered from one eviction to the next. */
static inline bool eviction_keeps_pool(const Context *ctx) {
    return ctx->profile->evicts_across_dbs || context_policy(ctx) != POLICY_VOLATILE_TTL;
}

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

/* The key to evict next, from `count` databases. Once it has gone, say so. */
Victim eviction_choose(Context *ctx, Eviction *eviction, Db *dbs, size_t count);
void eviction_forget_victim(const Context *ctx, Eviction *eviction, const Db *db);
void eviction_release(Eviction *eviction);
