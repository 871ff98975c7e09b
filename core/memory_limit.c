/* keyspace/eviction.c chooses each victim. This removes it, and tells all who must know. */
#include "memory_limit.h"

#include "keyspace/access.h"

static void evict(Engine *engine, Victim victim) {
    Context *const ctx = &engine->ctx;
    const Policy policy = context_policy(ctx);
    const Object *const value = db_peek(ctx, victim.db, victim.key);
    db_select(ctx, victim.db);
    EMIT(ctx->events, evict_key, .key = victim.key, .policy = policy,
         .idle = policy_is_lfu(policy) ? 0 : access_idle_seconds(ctx, value),
         .counter = policy_is_lfu(policy) ? access_counter(ctx, value) : 0,
         .at_random = policy_is_random(policy));
    interest_touch(ctx, &engine->sessions.interests, victim.db, victim.key);
    ledger_note_removal(ctx, &engine->ledger, victim.db->number, victim.key);
    db_delete(ctx, victim.db, victim.key);
    engine->ledger.stats.evicted++;
    clock_spend(&ctx->clock, COST_KEY_EXPIRED, 1);
    eviction_forget_victim(ctx, &engine->eviction);
}

bool memory_limit_enforce(Engine *engine) {
    Context *const ctx = &engine->ctx;
    if (!context_is_over(ctx, 0)) {
        return true;
    }
    const Policy policy = context_policy(ctx);
    const uint64_t limit = context_limit(ctx, SETTING_MAXMEMORY);
    EMIT(ctx->events, evict_start, .policy = policy, .used = context_used_memory(ctx),
         .limit = limit, .over = context_used_memory(ctx) - limit);
    size_t evicted = 0;
    for (; policy != POLICY_NO_EVICTION && context_is_over(ctx, 0); evicted++) {
        const Victim victim = eviction_choose(ctx, &engine->eviction, engine->dbs);
        if (victim.db == NULL) {
            break;
        }
        evict(engine, victim);
    }
    EMIT(ctx->events, evict_end, .evicted = evicted, .used = context_used_memory(ctx),
         .limit = limit, .fits = !context_is_over(ctx, 0));
    return !context_is_over(ctx, 0);
}
