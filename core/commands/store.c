/* Replacing a destination key, or deleting it. */
#include "commands/store.h"

#include "types/zset.h"

void store_value(Call *call, Bytes key, Object *value) {
    if (call_lookup(call, key) == NULL) {
        call_add(call, key, value);
    } else {
        ledger_discard(call->ctx, &call->engine->ledger,
                       db_overwrite(call->ctx, call->db, key, value), SETTING_LAZY_SERVER_DEL);
        db_clear_deadline(call->ctx, call->db, key);
    }
    call_changed(call, key);
}

void store_nothing(Call *call, Bytes key) {
    if (call_delete(call, key)) {
        call_changed_as(call, key, 1, NOTICE_DEL);
    }
}

void store_sorted(Call *call, const Results *results, Sizing sizing) {
    reply_count(call->reply, results->count);
    if (results->count == 0) {
        store_nothing(call, call->argv[1]);
        return;
    }
    Verdict verdict;
    const bool is_counted = sizing == SIZED_AT_THE_END ||
                            (sizing == SIZED_BY_COUNT && call->ctx->profile->sizes_range_stores);
    const Bytes first = sds_bytes(results->at[0].name);
    Object *const zset =
        is_counted
            ? zset_new_sized(call->ctx,
                             sizing == SIZED_AT_THE_END ? results_longest(results) : first.length,
                             results->count, &verdict)
            : zset_new(call->ctx, first, 0, &verdict);
    store_value(call, call->argv[1], zset);
    object_report_choice(call->ctx, zset, verdict);
    for (const Result *each = results->at; each < results->at + results->count; each++) {
        zset_insert(call->ctx, zset, sds_bytes(each->name), each->score);
    }
}
