/* The LRU clock and the LFU counter. */
#include "keyspace/access.h"

#include "structures/table.h"

enum {
    SECONDS_MASK = (1 << 24) - 1,
    MINUTES_MASK = (1 << 16) - 1,
    COUNTER_BITS = 8,
    COUNTER_MAX = 255
};

static uint32_t seconds_now(const Context *ctx) {
    return (uint32_t)(clock_unix_ms(&ctx->clock) / 1000);
}

void access_set_idle(const Context *ctx, Object *value, int64_t seconds) {
    if (!policy_is_lfu(context_policy(ctx))) {
        value->access = (seconds_now(ctx) - (uint32_t)seconds) & SECONDS_MASK;
    }
}

void access_set_counter(const Context *ctx, Object *value, size_t counter) {
    if (policy_is_lfu(context_policy(ctx))) {
        value->access = (seconds_now(ctx) / 60 & MINUTES_MASK) << COUNTER_BITS | (uint32_t)counter;
    }
}

void access_start(const Context *ctx, Object *value) {
    access_set_idle(ctx, value, 0);
    access_set_counter(ctx, value, LFU_INITIAL);
}

/* Redis: estimateObjectIdleTime. */
size_t access_idle_seconds(const Context *ctx, const Object *value) {
    return (seconds_now(ctx) - value->access) & SECONDS_MASK;
}

/* Redis: LFUDecrAndReturn. */
size_t access_counter(const Context *ctx, const Object *value) {
    const size_t idle_minutes =
        (seconds_now(ctx) / 60 - (value->access >> COUNTER_BITS)) & MINUTES_MASK;
    const uint64_t period = context_limit(ctx, SETTING_LFU_DECAY_MINUTES);
    const size_t lost = period == 0 ? 0 : idle_minutes / period;
    const size_t stored = value->access & COUNTER_MAX;
    return lost < stored ? stored - lost : 0;
}

uint64_t access_odds(const Context *ctx, size_t counter) {
    return (counter > LFU_INITIAL ? counter - LFU_INITIAL : 0) *
               context_limit(ctx, SETTING_LFU_LOG_FACTOR) +
           1;
}

void access_note_change(const Context *ctx, const Table *keys, Bytes key) {
    if (policy_is_lrm(context_policy(ctx)) && !ctx->has_child) {
        const TableEntry *const entry = table_peek(ctx, keys, key).entry;
        if (entry != NULL) {
            access_set_idle(ctx, entry->value.object, 0);
        }
    }
}

/* Redis: updateLFU and LFULogIncr. */
void access_touch(Context *ctx, Object *value) {
    if (ctx->has_child) {
        return; /* a stamp would make every read copy a page */
    }
    if (policy_is_lrm(context_policy(ctx))) {
        return;
    }
    if (!policy_is_lfu(context_policy(ctx))) {
        access_set_idle(ctx, value, 0);
        return;
    }
    /* Nothing ages the counters in the background. Each catches up when it is next looked at. */
    const size_t stored = value->access & COUNTER_MAX;
    const size_t decayed = access_counter(ctx, value);
    const uint64_t odds = access_odds(ctx, decayed);
    const bool rose = decayed < COUNTER_MAX && random_below(&ctx->random, odds) == 0;
    const size_t counter = decayed + (rose ? 1 : 0);
    access_set_counter(ctx, value, counter);
    EMIT(ctx->events, lfu_count, .key = ctx->key, .stored = stored, .decayed = decayed,
         .counter = counter, .odds = odds, .rose = rose);
}
