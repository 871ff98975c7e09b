/* Redis frees a fixed number on each tick, and Valkey as many as its time allows. */
#include "race/field_timers.h"

#include "field_sweep.h"

enum {
    EBUCKETS_ITEM_BYTES = 16,
    WINDOWS_ITEM_BYTES = 8
};

static void take_out(Contestant *c, Expiring *item) {
    if (c->strategy == STRATEGY_EBUCKETS) {
        ebuckets_remove(&c->engine.ctx, &c->ebuckets, item);
    } else {
        volatile_remove(&c->engine.ctx, &c->windows, item);
    }
    item->name = NULL;
}

void field_timer_disarm(Contestant *c, uint32_t key) {
    if (c->items[key].name != NULL) {
        take_out(c, &c->items[key]);
    }
}

void field_timer_arm(Contestant *c, uint32_t key, const Sds *name, int64_t due_ms) {
    Expiring *const item = &c->items[key];
    field_timer_disarm(c, key);
    *item = (Expiring){.deadline_ms = CLOCK_START_UNIX_MS + due_ms - 1, .name = name};
    if (c->strategy == STRATEGY_EBUCKETS) {
        ebuckets_add(&c->engine.ctx, &c->ebuckets, item);
    } else {
        volatile_add(&c->engine.ctx, &c->windows, item);
    }
}

static Expiring *first_due(const Contestant *c) {
    const int64_t now_ms = clock_unix_ms(&c->engine.ctx.clock);
    Expiring *const first = c->strategy == STRATEGY_EBUCKETS
                                ? ebuckets_first(&c->ebuckets)
                                : volatile_first_due(&c->windows, now_ms);
    return first != NULL && deadline_has_passed(first->deadline_ms, now_ms) ? first : NULL;
}

/* Returns whether any that are due are left. */
static bool free_due(Contestant *c, size_t most) {
    Context *const ctx = &c->engine.ctx;
    Expiring *item = first_due(c);
    for (size_t freed = 0; freed < most && item != NULL; freed++, item = first_due(c)) {
        const Bytes key = sds_bytes(item->name);
        take_out(c, item);
        expire_key(ctx, &c->engine.ledger, &c->engine.dbs[0], key, EXPIRED_ACTIVE,
                   clock_unix_ms(&ctx->clock) - item->deadline_ms);
    }
    return item != NULL;
}

static void take_turns(Contestant *c) {
    bool is_behind = true;
    for (size_t turn = 0; turn < DB_COUNT && is_behind; turn++) {
        const size_t quota = field_turn_quota(&c->engine.ctx, c->freed_in_a_row);
        is_behind = free_due(c, quota);
        c->freed_in_a_row = is_behind ? c->freed_in_a_row + quota : 0;
    }
}

void field_timer_wake(Contestant *c) {
    const Context *const ctx = &c->engine.ctx;
    if (c->strategy == STRATEGY_EBUCKETS) {
        take_turns(c);
        return;
    }
    const int64_t until_us = clock_busy_us(&ctx->clock) + sweep_budget_us(ctx, SWEEP_SLOW);
    while (free_due(c, FIELDS_PER_VISIT) && clock_busy_us(&ctx->clock) <= until_us) {
    }
}

size_t field_timer_bytes(const Contestant *c) {
    return ebuckets_bytes(&c->ebuckets) + ebuckets_count(&c->ebuckets) * EBUCKETS_ITEM_BYTES +
           volatile_bytes(&c->windows) + volatile_count(&c->windows) * WINDOWS_ITEM_BYTES;
}
