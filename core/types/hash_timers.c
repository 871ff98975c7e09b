/* Hands each call to the structure that the profile has. */
#include "types/hash_timers.h"

#include "types/field.h"

static bool keeps_order(const Context *ctx) {
    return ctx->profile->field_expiry == FIELDS_IN_EBUCKETS;
}

HashTimers *hash_timers_new(Context *ctx) {
    HashTimers *const timers =
        pool_alloc_as(&ctx->memory, sizeof *timers, ctx->profile->sizes.hash_timers);
    timers->filed.deadline_ms = NO_DEADLINE;
    return timers;
}

void hash_timers_free(Context *ctx, HashTimers *timers) {
    if (timers == NULL) {
        return;
    }
    if (timers->pack != NULL) {
        pack_free(ctx, timers->pack);
    }
    ebuckets_clear(ctx, &timers->ordered);
    volatile_clear(ctx, &timers->windows);
    pool_free_as(&ctx->memory, timers, sizeof *timers, ctx->profile->sizes.hash_timers);
}

void hash_timers_stop(Context *ctx, HashTimers *timers, const TableEntry *field) {
    if (field_deadline(field) == NO_DEADLINE) {
        return;
    }
    Expiring *const timer = field_timer(field);
    if (keeps_order(ctx)) {
        ebuckets_remove(ctx, &timers->ordered, timer);
    } else {
        volatile_remove(ctx, &timers->windows, timer);
    }
    *timer = (Expiring){.deadline_ms = NO_DEADLINE, .name = timer->name};
}

/* Redis leaves a stopped timer in its field. Valkey's is only the deadline, and goes with it. */
void hash_timers_set(Context *ctx, HashTimers *timers, TableEntry *field, int64_t deadline_ms) {
    const bool replaces = deadline_ms != NO_DEADLINE && field_deadline(field) != NO_DEADLINE;
    if (replaces && !keeps_order(ctx)) {
        volatile_move(ctx, &timers->windows, field_timer(field), deadline_ms);
        return;
    }
    if (replaces && field_deadline(field) == deadline_ms) {
        return;
    }
    hash_timers_stop(ctx, timers, field);
    if (deadline_ms == NO_DEADLINE) {
        field_fit_timer(ctx, field, keeps_order(ctx) && field_timer(field) != NULL);
        return;
    }
    field_fit_timer(ctx, field, true);
    Expiring *const timer = field_timer(field);
    timer->deadline_ms = deadline_ms;
    if (keeps_order(ctx)) {
        ebuckets_add(ctx, &timers->ordered, timer);
    } else {
        volatile_add(ctx, &timers->windows, timer);
    }
}

const Expiring *hash_timers_due(const HashTimers *timers, int64_t now_ms) {
    const Expiring *const first = ebuckets_first(&timers->ordered);
    if (first == NULL) {
        return volatile_first_due(&timers->windows, now_ms);
    }
    return deadline_has_passed(first->deadline_ms, now_ms) ? first : NULL;
}
