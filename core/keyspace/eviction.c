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

static void drop_candidate(Eviction *e, size_t index) {
    sds_free(&e->memory, e->pool[index].key);
    memmove(e->pool + index, e->pool + index + 1, (--e->count - index) * sizeof(Candidate));
}

void eviction_release(Eviction *e) {
    while (e->count > 0) {
        drop_candidate(e, e->count - 1);
    }
}

/* A full pool takes a key only if it beats the worst one there. Returns whether it did. */
static bool offer(Eviction *e, Bytes key, size_t db, uint64_t score) {
    if (e->count == POOL_SIZE && score <= e->pool[0].score) {
        return false;
    }
    if (e->count == POOL_SIZE) {
        drop_candidate(e, 0);
    }
    size_t place = 0;
    while (place < e->count && e->pool[place].score < score) {
        place++;
    }
    memmove(e->pool + place + 1, e->pool + place, (e->count++ - place) * sizeof(Candidate));
    e->pool[place] = (Candidate){sds_new(&e->memory, key), db, score};
    return true;
}

/* Redis: evictionPoolPopulate. */
static void take_sample(Context *ctx, Eviction *e, Db *db) {
    const uint64_t setting = context_limit(ctx, SETTING_SAMPLES);
    KeySample sample;
    db_select(ctx, db);
    sample.count = table_some_entries(ctx, eligible(ctx, db), sample.entries,
                                      setting < KEY_SAMPLE_MAX ? setting : KEY_SAMPLE_MAX);
    size_t pooled = 0;
    for (size_t i = 0; i < sample.count; i++) {
        const Bytes key = sds_bytes(sample.entries[i]->key);
        pooled += offer(e, key, db->number, eviction_score(ctx, db, key)) ? 1 : 0;
    }
    clock_spend(&ctx->clock, COST_KEY_VISITED, sample.count);
    EMIT(ctx->events, evict_sample, .sampled = sample.count, .pooled = pooled,
         .keys = table_count(eligible(ctx, db)), .sample = &sample);
}

static Victim choose_at_random(Context *ctx, Eviction *e, Db *dbs) {
    for (size_t tried = 0; tried < DB_COUNT; tried++) {
        Db *const db = &dbs[e->next_db++ % DB_COUNT];
        if (table_count(eligible(ctx, db)) > 0) {
            return (Victim){db, sds_bytes(table_random(ctx, eligible(ctx, db))->key)};
        }
    }
    return (Victim){.db = NULL};
}

/* Returns whether any database had a key to offer. */
static bool refill_pool(Context *ctx, Eviction *e, Db *dbs) {
    bool any = false;
    for (Db *db = dbs; db < dbs + DB_COUNT; db++) {
        if (table_count(eligible(ctx, db)) > 0) {
            take_sample(ctx, e, db);
            any = true;
        }
    }
    return any;
}

/* The pool outlives each eviction. Five keys are a poor sample, but the best of many such samples
 * are close to the best of all. */
static Victim choose_from_pool(Context *ctx, Eviction *e, Db *dbs) {
    if (context_policy(ctx) == POLICY_VOLATILE_TTL && !ctx->profile->pools_deadlines) {
        eviction_release(e);
    }
    while (refill_pool(ctx, e, dbs)) {
        /* The pool holds names, not keys: a candidate may have gone since it was sampled. */
        for (; e->count > 0; drop_candidate(e, e->count - 1)) {
            const Candidate *const best = &e->pool[e->count - 1];
            const Victim victim = {&dbs[best->db], sds_bytes(best->key)};
            if (table_peek(ctx, eligible(ctx, victim.db), victim.key).entry != NULL) {
                return victim;
            }
        }
    }
    return (Victim){.db = NULL};
}

Victim eviction_choose(Context *ctx, Eviction *e, Db *dbs) {
    return (policy_is_random(context_policy(ctx)) ? choose_at_random : choose_from_pool)(ctx, e,
                                                                                         dbs);
}

void eviction_forget_victim(const Context *ctx, Eviction *e) {
    if (!policy_is_random(context_policy(ctx))) {
        drop_candidate(e, e->count - 1);
    }
}
