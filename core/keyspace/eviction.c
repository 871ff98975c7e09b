/* Sampling, the pool, and picking the victim. */
#include "keyspace/eviction.h"

#include "keyspace/access.h"
#include "structures/table.h"

#include <string.h>

/* Every policy is turned into "higher goes sooner", so that one pool serves them all. */
uint64_t eviction_score(const Context *ctx, const Db *db, Bytes key) {
    if (context_policy(ctx) == POLICY_VOLATILE_TTL) {
        return UINT64_MAX - (uint64_t)db_peek_deadline(ctx, db, key);
    }
    const Object *const value = db_peek(ctx, db, key);
    return policy_is_lfu(context_policy(ctx)) ? UINT8_MAX - access_counter(ctx, value)
                                              : access_idle_seconds(ctx, value);
}

static Table *eligible(const Context *ctx, Db *db) {
    return policy_is_volatile(context_policy(ctx)) ? &db->expires : &db->keys;
}

static void drop_candidate(Eviction *e, Candidates *pool, size_t index) {
    sds_free(&e->memory, pool->at[index].key);
    memmove(pool->at + index, pool->at + index + 1, (--pool->count - index) * sizeof(Candidate));
}

static void empty(Eviction *e, Candidates *pool) {
    while (pool->count > 0) {
        drop_candidate(e, pool, pool->count - 1);
    }
}

void eviction_release(Eviction *e) {
    for (size_t db = 0; db < DB_COUNT; db++) {
        empty(e, &e->pools[db]);
    }
    e->is_unfinished = false;
}

/* A full pool takes a key only if it beats the worst one there. Returns whether it did. */
static bool offer(Eviction *e, Candidates *pool, Bytes key, size_t db, uint64_t score) {
    if (pool->count == POOL_SIZE && score <= pool->at[0].score) {
        return false;
    }
    if (pool->count == POOL_SIZE) {
        drop_candidate(e, pool, 0);
    }
    size_t place = 0;
    while (place < pool->count && pool->at[place].score < score) {
        place++;
    }
    memmove(pool->at + place + 1, pool->at + place, (pool->count++ - place) * sizeof(Candidate));
    pool->at[place] = (Candidate){sds_new(&e->memory, key), db, score};
    return true;
}

/* Redis: evictionPoolPopulate. */
static void take_sample(Context *ctx, Eviction *e, Candidates *pool, Db *db) {
    const uint64_t setting = context_limit(ctx, SETTING_SAMPLES);
    const size_t wanted = setting < KEY_SAMPLE_MAX ? (size_t)setting : KEY_SAMPLE_MAX;
    KeySample sample = {.count = 0};
    db_select(ctx, db);
    if (eviction_keeps_pool(ctx)) {
        sample.count = table_some_entries(ctx, eligible(ctx, db), sample.entries, wanted);
    } else {
        empty(e, pool);
        while (sample.count < wanted) {
            sample.entries[sample.count++] = table_random(ctx, eligible(ctx, db));
        }
    }
    size_t pooled = 0;
    for (size_t i = 0; i < sample.count; i++) {
        const Bytes key = sds_bytes(sample.entries[i]->key);
        pooled += offer(e, pool, key, db->number, eviction_score(ctx, db, key)) ? 1 : 0;
    }
    clock_spend(&ctx->clock, COST_KEY_VISITED, sample.count);
    EMIT(ctx->events, evict_sample, .sampled = sample.count, .pooled = pooled,
         .keys = table_count(eligible(ctx, db)), .kept = eviction_keeps_pool(ctx),
         .sample = &sample);
}

static Victim choose_at_random(Context *ctx, Eviction *e, Db *dbs, size_t count) {
    for (size_t tried = 0; tried < count; tried++) {
        Db *const db = &dbs[e->next_db++ % count];
        if (table_count(eligible(ctx, db)) > 0) {
            return (Victim){db, sds_bytes(table_random(ctx, eligible(ctx, db))->key)};
        }
    }
    return (Victim){.db = NULL};
}

/* Returns whether any database had a key to offer. */
static bool refill_pool(Context *ctx, Eviction *e, Candidates *pool, Db *dbs, size_t count) {
    bool any = false;
    for (Db *db = dbs; db < dbs + count; db++) {
        if (table_count(eligible(ctx, db)) > 0) {
            take_sample(ctx, e, pool, db);
            any = true;
        }
    }
    return any;
}

/* The pool outlives each eviction. Five keys are a poor sample, but the best of many such samples
 * are close to the best of all. */
static Victim choose_from_pool(Context *ctx, Eviction *e, Db *dbs, size_t count) {
    Candidates *const pool = &e->pools[eviction_pool_of(ctx, dbs->number)];
    while (refill_pool(ctx, e, pool, dbs, count)) {
        /* The pool holds names, not keys: a candidate may have gone since it was sampled. */
        for (; pool->count > 0; drop_candidate(e, pool, pool->count - 1)) {
            const Candidate *const best = &pool->at[pool->count - 1];
            const Victim victim = {&dbs[best->db - dbs->number], sds_bytes(best->key)};
            if (table_peek(ctx, eligible(ctx, victim.db), victim.key).entry != NULL) {
                return victim;
            }
        }
    }
    return (Victim){.db = NULL};
}

Victim eviction_choose(Context *ctx, Eviction *e, Db *dbs, size_t count) {
    return (policy_is_random(context_policy(ctx)) ? choose_at_random
                                                  : choose_from_pool)(ctx, e, dbs, count);
}

void eviction_forget_victim(const Context *ctx, Eviction *e, const Db *db) {
    Candidates *const pool = &e->pools[eviction_pool_of(ctx, db->number)];
    if (!policy_is_random(context_policy(ctx))) {
        drop_candidate(e, pool, pool->count - 1);
    }
}
