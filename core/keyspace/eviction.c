/* Sampling, the pool, and picking the victim. */
#include "keyspace/eviction.h"

#include "engine.h"
#include "keyspace/access.h"
#include "structures/dict_walk.h"

#include <string.h>

uint64_t eviction_score(const Context *ctx, const Db *db, Bytes key) {
    if (context_policy(ctx) == POLICY_VOLATILE_TTL) {
        return UINT64_MAX - (uint64_t)db_peek_deadline(ctx, db, key);
    }
    const Object *const value = db_peek(ctx, db, key);
    return policy_is_lfu(context_policy(ctx)) ? UINT8_MAX - access_counter(ctx, value)
                                              : access_idle_seconds(ctx, value);
}

static Dict *eligible(const Context *ctx, Db *db) {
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

static void take_sample(Context *ctx, Eviction *e, Db *db) {
    const size_t setting = context_limit(ctx, SETTING_SAMPLES);
    KeySample sample;
    ctx->db = db->number;
    sample.count = dict_some_entries(ctx, eligible(ctx, db), sample.entries,
                                     setting < KEY_SAMPLE_MAX ? setting : KEY_SAMPLE_MAX);
    size_t pooled = 0;
    for (size_t i = 0; i < sample.count; i++) {
        const Bytes key = sds_bytes(sample.entries[i]->key);
        pooled += offer(e, key, db->number, eviction_score(ctx, db, key)) ? 1 : 0;
    }
    clock_spend(&ctx->clock, COST_KEY_VISITED, sample.count);
    EMIT(ctx->events, evict_sample, sample.count, pooled, dict_count(eligible(ctx, db)), &sample);
}

static void evict(Engine *engine, Db *db, Bytes key) {
    Context *const ctx = &engine->ctx;
    const Policy policy = context_policy(ctx);
    const Object *const value = db_peek(ctx, db, key);
    ctx->db = db->number;
    EMIT(ctx->events, evict_key, key, policy,
         policy_is_lfu(policy) ? 0 : access_idle_seconds(ctx, value),
         policy_is_lfu(policy) ? access_counter(ctx, value) : 0, policy_is_random(policy));
    interest_touch(engine, db->number, key);
    persistence_note_removal(ctx, db->number, key);
    db_delete(ctx, db, key);
    ctx->stats.evicted++;
    clock_spend(&ctx->clock, COST_KEY_EXPIRED, 1);
}

/* Both return false if no key may be evicted. */
static bool evict_at_random(Engine *engine) {
    for (size_t tried = 0; tried < DB_COUNT; tried++) {
        Db *const db = &engine->dbs[engine->eviction.next_db++ % DB_COUNT];
        Dict *const dict = eligible(&engine->ctx, db);
        if (dict_count(dict) > 0) {
            evict(engine, db, sds_bytes(dict_random(&engine->ctx, dict)->key));
            return true;
        }
    }
    return false;
}

static bool evict_from_pool(Engine *engine) {
    Context *const ctx = &engine->ctx;
    Eviction *const e = &engine->eviction;
    if (context_policy(ctx) == POLICY_VOLATILE_TTL && !ctx->profile->pools_deadlines) {
        eviction_release(e);
    }
    for (;;) {
        bool any = false;
        for (Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
            if (dict_count(eligible(ctx, db)) > 0) {
                take_sample(ctx, e, db);
                any = true;
            }
        }
        if (!any) {
            return false;
        }
        while (e->count > 0) { /* a candidate may have gone since it was sampled */
            const Candidate best = e->pool[e->count - 1];
            Db *const db = &engine->dbs[best.db];
            const bool evicted =
                dict_peek(ctx, eligible(ctx, db), sds_bytes(best.key)).entry != NULL;
            if (evicted) {
                evict(engine, db, sds_bytes(best.key));
            }
            drop_candidate(e, e->count - 1);
            if (evicted) {
                return true;
            }
        }
    }
}

bool eviction_make_room(Engine *engine) {
    Context *const ctx = &engine->ctx;
    if (!context_is_over(ctx, 0)) {
        return true;
    }
    const Policy policy = context_policy(ctx);
    const size_t limit = context_limit(ctx, SETTING_MAXMEMORY);
    EMIT(ctx->events, evict_start, policy, context_used_memory(ctx), limit,
         context_used_memory(ctx) - limit);
    size_t evicted = 0;
    while (policy != POLICY_NO_EVICTION && context_is_over(ctx, 0) &&
           (policy_is_random(policy) ? evict_at_random : evict_from_pool)(engine)) {
        evicted++;
    }
    EMIT(ctx->events, evict_end, evicted, context_used_memory(ctx), limit,
         !context_is_over(ctx, 0));
    return !context_is_over(ctx, 0);
}
