/* One dead field, and all that are due. */
#include "keyspace/field_expire.h"

#include "clients/notices.h"
#include "types/field_deadlines.h"
#include "types/results.h"

/* Redis: onFieldExpire. */
void field_note_death(Context *ctx, Ledger *ledger, Bytes field, ExpiredBy by, int64_t late_ms) {
    EMIT(ctx->events, field_expire, .key = ctx->key, .field = field, .by = by, .late_ms = late_ms);
    ledger->stats.expired_fields++;
    clock_spend(&ctx->clock, COST_ELEMENT_FREED, 1);
}

void field_expire(Context *ctx, Ledger *ledger, Object *hash, Bytes field, int64_t late_ms) {
    field_note_death(ctx, ledger, field, EXPIRED_LAZY, late_ms);
    hash_delete(ctx, hash, field);
    aof_log(ctx, &ledger->aof, ctx->db, (const Bytes[]){bytes_of("HDEL"), ctx->key, field}, 3);
}

static void log_freed(Context *ctx, Aof *aof, const Results *freed) {
    const size_t together = ctx->profile->logs_each_field ? 1 : freed->count;
    Bytes *const words = pool_alloc(&ctx->aside, (2 + together) * sizeof(Bytes));
    words[0] = bytes_of("HDEL");
    words[1] = ctx->key;
    for (size_t first = 0; first < freed->count; first += together) {
        for (size_t i = 0; i < together; i++) {
            words[2 + i] = sds_bytes(freed->at[first + i].name);
        }
        aof_log(ctx, aof, ctx->db, words, 2 + together);
    }
    pool_free(&ctx->aside, words, (2 + together) * sizeof(Bytes));
}

size_t fields_expire_due(Context *ctx, Ledger *ledger, Db *db, Bytes key, ExpiredBy by,
                         int64_t now_ms, size_t most) {
    db_turn_to(ctx, db, key);
    Object *const hash = table_peek(ctx, &db->keys, key).entry->value.object;
    Results freed = {.pool = &ctx->aside}; /* copies, since each name goes with its field */
    int64_t late_ms = 0;
    for (DeadlineWalk due = {.hash = hash}; freed.count < most && hash_find_due(&due, now_ms);
         due = (DeadlineWalk){.hash = hash}) {
        results_add(&freed, due.field, 0);
        const Bytes field = sds_bytes(freed.at[freed.count - 1].name);
        late_ms = now_ms - due.deadline_ms;
        field_note_death(ctx, ledger, field, by, late_ms);
        hash_delete(ctx, hash, field);
    }
    const size_t count = freed.count;
    if (count > 0) {
        child_note_write(ctx, &ledger->child, key);
        log_freed(ctx, &ledger->aof, &freed);
        notice_send(ctx, &ledger->channels, db->number, key,
                    (Notice){NOTICE_HASH, "hexpired", late_ms});
    }
    results_release(&freed);
    if (object_count(hash) > 0) {
        db_file_hash(ctx, db, key);
    } else {
        ledger_delete(ctx, ledger, db, key, SETTING_LAZY_SERVER_DEL);
        notice_send(ctx, &ledger->channels, db->number, key,
                    (Notice){.kind = NOTICE_GENERIC, .name = "del"});
    }
    return count;
}
