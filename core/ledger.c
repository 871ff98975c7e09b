/* The entries that no command makes. */
#include "ledger.h"

void ledger_note_removal(Context *ctx, Ledger *ledger, size_t db, Bytes key, Setting lazy) {
    child_note_write(ctx, &ledger->child, key);
    aof_log(ctx, &ledger->aof, db,
            (const Bytes[]){bytes_of(ctx->settings.of[lazy] != 0 ? "UNLINK" : "DEL"), key}, 2);
}

void ledger_discard(Context *ctx, Ledger *ledger, Object *value, Setting lazy) {
    if (ctx->settings.of[lazy] != 0) {
        lazy_free_value(ctx, &ledger->lazy, value);
    } else {
        object_free(ctx, value);
    }
}

bool ledger_delete(Context *ctx, Ledger *ledger, Db *db, Bytes key, Setting lazy) {
    Object *const value = db_take(ctx, db, key);
    if (value != NULL) {
        db_turn_to(ctx, db, key);
        ledger_discard(ctx, ledger, value, lazy);
    }
    return value != NULL;
}

void ledger_collect(Context *ctx, Ledger *ledger, int64_t until_ns) {
    ledger->stats.lazily_freed += (int64_t)lazy_free_collect(ctx, &ledger->lazy, until_ns);
}
