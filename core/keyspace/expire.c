/* Checking a deadline, and what follows when it has passed. */
#include "keyspace/expire.h"

#include "types/keyed.h"

static bool expire_if_past(Context *ctx, Ledger *ledger, Db *db, Bytes key, int64_t deadline_ms,
                           int64_t now_ms) {
    if (!deadline_has_passed(deadline_ms, now_ms)) {
        return false;
    }
    expire_key(ctx, ledger, db, key, EXPIRED_LAZY, now_ms - deadline_ms);
    return true;
}

/* An object that holds its deadline spares the lookup a search of the expires table. */
static int64_t deadline_of(Context *ctx, Db *db, Bytes key, const Object *value) {
    if (!objects_hold_keys(ctx->profile)) {
        return db_deadline(ctx, db, key);
    }
    return value->has_deadline_room ? db_peek_deadline(ctx, db, key) : NO_DEADLINE;
}

Object *expire_lookup(Context *ctx, Ledger *ledger, Db *db, Bytes key, int64_t now_ms) {
    if (ctx->profile->checks_deadline_first) {
        expire_if_dead(ctx, ledger, db, key, now_ms);
        return db_find(ctx, db, key);
    }
    Object *const value = db_find(ctx, db, key);
    return value == NULL ||
                   expire_if_past(ctx, ledger, db, key, deadline_of(ctx, db, key, value), now_ms)
               ? NULL
               : value;
}

bool expire_if_dead(Context *ctx, Ledger *ledger, Db *db, Bytes key, int64_t now_ms) {
    return expire_if_past(ctx, ledger, db, key, db_deadline(ctx, db, key), now_ms);
}

void expire_key(Context *ctx, Ledger *ledger, Db *db, Bytes key, ExpiredBy by, int64_t late_ms) {
    db_select(ctx, db);
    EMIT(ctx->events, expire_delete, .key = key, .by = by, .late_ms = late_ms);
    db_take_deadline(ctx, db, key);
    ledger_note_removal(ctx, ledger, db->number, key, SETTING_LAZY_EXPIRE);
    const TableEntry gone = db_take_entry(ctx, db, key);
    const Bytes outer = ctx->key;
    db_turn_to(ctx, db, sds_bytes(gone.key));
    ledger_discard(ctx, ledger, gone.value.object, SETTING_LAZY_EXPIRE);
    db_turn_to(ctx, db, outer);
    notice_send(ctx, &ledger->channels, db->number, sds_bytes(gone.key),
                (Notice){NOTICE_EXPIRED, "expired", late_ms});
    sds_free(&ctx->memory, gone.key);
    ledger->stats.expired++;
    clock_spend(&ctx->clock, COST_KEY_EXPIRED, 1);
}
