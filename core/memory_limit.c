/* keyspace/eviction.c chooses each victim. This removes it, and tells all who must know. */
#include "memory_limit.h"

#include "keyspace/access.h"

enum {
    KEYS_BETWEEN_LOOKS = 16, /* at the clock, and at the background thread */
    USUAL_TENACITY = 10,
    FULL_TENACITY = 100
};

/* Returns whether those databases had a key that may go. Redis: performEvictions. */
static bool evict_one(Engine *engine, Db *dbs, size_t count) {
    Context *const ctx = &engine->ctx;
    const Victim victim = eviction_choose(ctx, &engine->eviction, dbs, count);
    if (victim.db == NULL) {
        return false;
    }
    const Policy policy = context_policy(ctx);
    const Object *const value = db_peek(ctx, victim.db, victim.key);
    db_select(ctx, victim.db);
    EMIT(ctx->events, evict_key, .key = victim.key, .policy = policy,
         .idle = policy_is_lfu(policy) ? 0 : access_idle_seconds(ctx, value),
         .counter = policy_is_lfu(policy) ? access_counter(ctx, value) : 0,
         .at_random = policy_is_random(policy));
    interest_touch(ctx, &engine->sessions.interests, victim.db, victim.key);
    ledger_note_removal(ctx, &engine->ledger, victim.db->number, victim.key, SETTING_LAZY_EVICTION);
    ledger_delete(ctx, &engine->ledger, victim.db, victim.key, SETTING_LAZY_EVICTION);
    notice_send(ctx, &engine->ledger.channels, victim.db->number, victim.key,
                (Notice){.kind = NOTICE_EVICTED, .name = "evicted"});
    db_turn_away(ctx);
    engine->ledger.stats.evicted++;
    clock_spend(&ctx->clock, COST_KEY_EXPIRED, 1);
    eviction_forget_victim(ctx, &engine->eviction, victim.db);
    return true;
}

/* Returns how many keys went. */
static size_t evict_round(Engine *engine) {
    const size_t together = engine->ctx.profile->evicts_across_dbs ? DB_COUNT : 1;
    size_t evicted = 0;
    for (Db *dbs = engine->dbs; dbs < engine->dbs + DB_COUNT; dbs += together) {
        evicted += evict_one(engine, dbs, together) ? 1 : 0;
    }
    return evicted;
}

/* 500 µs by default, and 15% more for each step of tenacity above that. */
static int64_t bout_budget_us(const Context *ctx) {
    const int64_t tenacity = ctx->settings.of[SETTING_TENACITY];
    if (!ctx->profile->evicts_in_bouts || tenacity == FULL_TENACITY) {
        return INT64_MAX;
    }
    double budget_us = 50.0 * (double)(tenacity < USUAL_TENACITY ? tenacity : USUAL_TENACITY);
    for (int64_t step = USUAL_TENACITY; step < tenacity; step++) {
        budget_us *= 1.15;
    }
    return (int64_t)budget_us;
}

/* Redis: performEvictions. */
bool memory_limit_enforce(Engine *engine, EvictionCause cause) {
    Context *const ctx = &engine->ctx;
    engine->eviction.is_unfinished = false;
    if (!context_is_over(ctx, 0)) {
        return true;
    }
    const Policy policy = context_policy(ctx);
    const uint64_t limit = context_limit(ctx, SETTING_MAXMEMORY);
    const int64_t start_us = clock_busy_us(&ctx->clock);
    const int64_t budget_us = bout_budget_us(ctx);
    EMIT(ctx->events, evict_start, .policy = policy, .used = context_used_memory(ctx),
         .limit = limit, .over = context_used_memory(ctx) - limit, .by = cause);
    size_t evicted = 0;
    bool is_late = false;
    while (policy != POLICY_NO_EVICTION && context_is_over(ctx, 0) && !is_late) {
        const size_t more = evict_round(engine);
        if (more == 0) { /* the last hope is what the background thread has yet to free */
            ledger_collect(ctx, &engine->ledger, INT64_MAX);
            break;
        }
        evicted += more;
        if (evicted % KEYS_BETWEEN_LOOKS == 0) {
            ledger_collect(ctx, &engine->ledger, ctx->clock.now_ns);
            is_late = clock_busy_us(&ctx->clock) - start_us > budget_us;
        }
    }
    const bool fits = !context_is_over(ctx, 0);
    engine->eviction.is_unfinished = is_late && !fits;
    EMIT(ctx->events, evict_end, .evicted = evicted, .used = context_used_memory(ctx),
         .limit = limit, .fits = fits, .out_of_time = engine->eviction.is_unfinished,
         .spent_us = clock_busy_us(&ctx->clock) - start_us);
    return fits || is_late;
}

void memory_limit_follow_setting(Engine *engine) {
    if (engine->ctx.profile->evicts_after_config) {
        engine->eviction.is_unfinished = true;
    } else {
        memory_limit_enforce(engine, EVICT_FOR_CONFIG);
    }
}
