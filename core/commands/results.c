/* A growing array of copied members, and the replacing of a destination key. */
#include "commands/results.h"

#include "types/zset.h"

void results_add(Results *results, Bytes name, double score) {
    if (results->count == results->capacity) {
        const size_t capacity = 2 * results->capacity + 8;
        results->at = pool_resize(results->pool, results->at, results->capacity * sizeof(Result),
                                  capacity * sizeof(Result));
        results->capacity = capacity;
    }
    results->at[results->count] = (Result){sds_new(results->pool, name), score, results->count};
    results->count++;
}

void results_release(Results *results) {
    for (size_t i = 0; i < results->count; i++) {
        sds_free(results->pool, results->at[i].name);
    }
    pool_free(results->pool, results->at, results->capacity * sizeof(Result));
    *results = (Results){.pool = results->pool};
}

void store_value(Call *call, Bytes key, Object *value) {
    if (call_lookup(call, key) == NULL) {
        db_add(call->ctx, call->db, key, value);
    } else {
        object_free(call->ctx, db_replace(call->ctx, call->db, key, value));
        db_clear_deadline(call->ctx, call->db, key);
    }
    call_changed(call, key);
}

void store_nothing(Call *call, Bytes key) {
    if (db_delete(call->ctx, call->db, key)) {
        call_changed(call, key);
    }
}

static size_t longest(const Results *results) {
    size_t most = 0;
    for (size_t i = 0; i < results->count; i++) {
        const size_t length = sds_bytes(results->at[i].name).length;
        most = length > most ? length : most;
    }
    return most;
}

void store_sorted(Call *call, const Results *results, Sizing sizing) {
    reply_count(call->reply, results->count);
    if (results->count == 0) {
        store_nothing(call, call->argv[1]);
        return;
    }
    Verdict verdict;
    Object *const zset = sizing == SIZED_AT_THE_END
                             ? zset_new_sized(call->ctx, longest(results), results->count, &verdict)
                             : zset_new(call->ctx, sds_bytes(results->at[0].name),
                                        sizing == SIZED_BY_COUNT ? results->count : 0, &verdict);
    store_value(call, call->argv[1], zset);
    object_report_choice(call->ctx, zset, verdict);
    for (const Result *each = results->at; each < results->at + results->count; each++) {
        zset_insert(call->ctx, zset, sds_bytes(each->name), each->score);
    }
}
