/* Filing and listing. */
#include "keyspace/timed_hashes.h"

#include "types/field_deadlines.h"

enum {
    NEARLY_RIGHT_MS = 4000
};

TimedHashes timed_hashes_new(void) {
    return (TimedHashes){.by_deadline = {.of_hashes = true}, .listed = table_new(DICT_EXPIRES)};
}

size_t timed_hashes_count(const TimedHashes *all) {
    return ebuckets_count(&all->by_deadline) + table_count(&all->listed);
}

void timed_hashes_clear(Context *ctx, TimedHashes *all) {
    ebuckets_clear(ctx, &all->by_deadline);
    table_clear(ctx, &all->listed, NULL);
    *all = timed_hashes_new();
}

static bool keeps_order(const Context *ctx) {
    return ctx->profile->field_expiry == FIELDS_IN_EBUCKETS;
}

static bool is_filed(const Object *value) {
    return object_timers(value) != NULL && object_timers(value)->filed.deadline_ms != NO_DEADLINE;
}

/* The list's own steps go unreported: they would be taken for the expires table's. */
static void add(Context *ctx, TimedHashes *all, const TableEntry *key, int64_t deadline_ms) {
    Expiring *const filed = &object_timers(key->value.object)->filed;
    *filed = (Expiring){.deadline_ms = deadline_ms, .name = key->key};
    if (keeps_order(ctx)) {
        ebuckets_add(ctx, &all->by_deadline, filed);
    } else {
        const EventSink events = context_hush(ctx);
        table_add(ctx, &all->listed, key->key, (TableValue){.text = NULL});
        ctx->events = events;
    }
}

static void take_out(Context *ctx, TimedHashes *all, const TableEntry *key) {
    if (keeps_order(ctx)) {
        ebuckets_remove(ctx, &all->by_deadline, &object_timers(key->value.object)->filed);
    } else {
        const EventSink events = context_hush(ctx);
        table_remove(ctx, &all->listed, sds_bytes(key->key), &(TableEntry){.key = NULL});
        ctx->events = events;
    }
}

void timed_hashes_enter(Context *ctx, TimedHashes *all, const TableEntry *key) {
    const Object *const value = key->value.object;
    if (is_filed(value)) {
        add(ctx, all, key, object_timers(value)->filed.deadline_ms);
    }
    if (object_timers(value) != NULL && hash_first_deadline(value) != NO_DEADLINE) {
        EMIT(ctx->events, fields_arrive, .key = sds_bytes(key->key), .hash = value);
    }
}

void timed_hashes_leave(Context *ctx, TimedHashes *all, const TableEntry *key) {
    const Object *const value = key->value.object;
    if (object_timers(value) != NULL && hash_first_deadline(value) != NO_DEADLINE) {
        EMIT(ctx->events, fields_leave, .key = sds_bytes(key->key), .hash = value);
    }
    if (is_filed(value)) {
        take_out(ctx, all, key);
    }
}

void timed_hashes_file(Context *ctx, TimedHashes *all, const TableEntry *key) {
    const Object *const hash = key->value.object;
    const int64_t first_ms = hash_first_deadline(hash);
    if (is_filed(hash) && first_ms != NO_DEADLINE &&
        (!keeps_order(ctx) || first_ms == object_timers(hash)->filed.deadline_ms)) {
        return;
    }
    if (is_filed(hash)) {
        take_out(ctx, all, key);
        object_timers(hash)->filed.deadline_ms = NO_DEADLINE;
    }
    if (first_ms != NO_DEADLINE) {
        add(ctx, all, key, first_ms);
    }
}

/* Redis: hashTypeSetExDone. */
bool timed_hashes_is_misfiled(Context *ctx, const Object *hash, int64_t touched_ms) {
    if (!is_filed(hash)) {
        return true;
    }
    const int64_t filed_ms = object_timers(hash)->filed.deadline_ms;
    const int64_t first_ms = hash_first_deadline(hash);
    if (filed_ms < touched_ms || first_ms == filed_ms) {
        return false;
    }
    const int64_t off_ms = first_ms < filed_ms ? filed_ms - first_ms : first_ms - filed_ms;
    if (first_ms == NO_DEADLINE || off_ms >= NEARLY_RIGHT_MS) {
        return true;
    }
    EMIT(ctx->events, hash_stay, .key = ctx->key, .off_ms = off_ms, .limit_ms = NEARLY_RIGHT_MS,
         .late = first_ms < filed_ms);
    return false;
}
