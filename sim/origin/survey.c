/* One walk of the keys, and one of the deadlines. */
#include "origin/survey.h"

#include "origin/batches.h"
#include "types/memory_usage.h"

#include <stdlib.h>

/* Whole numbers only, so that no host's rounding can move a deadline to another step. */
int64_t survey_step_end_ms(size_t step) {
    static const int64_t FIRST_TENFOLD[STEPS_PER_TENFOLD] = {1000, 1334, 1778, 2371,
                                                             3162, 4217, 5623, 7499};
    int64_t ms = FIRST_TENFOLD[step % STEPS_PER_TENFOLD];
    for (size_t tens = step / STEPS_PER_TENFOLD; tens > 0; tens--) {
        ms *= 10;
    }
    return ms;
}

size_t survey_step_of(int64_t in_ms) {
    size_t step = 0;
    while (step + STEPS_PER_TENFOLD < SURVEY_STEPS &&
           in_ms > survey_step_end_ms(step + STEPS_PER_TENFOLD)) {
        step += STEPS_PER_TENFOLD;
    }
    while (step + 1 < SURVEY_STEPS && in_ms > survey_step_end_ms(step)) {
        step++;
    }
    return step;
}

static void rank(Ranking *ranking, const SurveyedKey *key) {
    size_t place = ranking->count;
    for (; place > 0 && ranking->of[place - 1].rank_by < key->rank_by; place--) {
        if (place < SURVEY_KEYS) {
            ranking->of[place] = ranking->of[place - 1];
        }
    }
    if (place < SURVEY_KEYS) {
        ranking->of[place] = *key;
        ranking->count += ranking->count < SURVEY_KEYS ? 1 : 0;
    }
}

static void add_to_share(Survey *survey, const SurveyedKey *key) {
    TypeShare *share = survey->shares;
    while (share < survey->shares + survey->share_count &&
           (share->type != key->type || share->encoding != key->encoding)) {
        share++;
    }
    survey->share_count += share == survey->shares + survey->share_count ? 1 : 0;
    *share = (TypeShare){key->type, key->encoding, share->keys + 1, share->bytes + key->bytes};
    survey->keys++;
    survey->bytes += key->bytes;
}

static void note_key(Survey *survey, const Context *ctx, size_t db, const TableEntry *entry) {
    const Object *const value = entry->value.object;
    const size_t bytes = memory_usage_of_entry(ctx->profile, entry, ALL_SAMPLES);
    const Packing packing = packing_of(ctx, entry, ctx->memory.arena);
    SurveyedKey key = {entry->key,
                       db,
                       value->type,
                       value->encoding,
                       value->type == TYPE_STRING ? packing.verdict.amount : object_count(value),
                       bytes,
                       packing.verdict,
                       packing.packed_bytes,
                       bytes};
    add_to_share(survey, &key);
    rank(&survey->largest, &key);
    if (packing.packed_bytes > 0 && packing.verdict.reason != REASON_FITS &&
        key.packed_bytes < bytes) {
        survey->near_keys++;
        survey->near_bytes += bytes;
        survey->near_packed_bytes += key.packed_bytes;
        key.rank_by = bytes - key.packed_bytes;
        rank(&survey->near_limit, &key);
    }
}

static void note_deadline(Survey *survey, int64_t in_ms) {
    survey->deadlines++;
    if (in_ms < 0) {
        survey->dead++;
        return;
    }
    const bool is_first = survey->deadlines - survey->dead == 1;
    survey->due[survey_step_of(in_ms)]++;
    survey->first_due_ms = is_first || in_ms < survey->first_due_ms ? in_ms : survey->first_due_ms;
    survey->last_due_ms = in_ms > survey->last_due_ms ? in_ms : survey->last_due_ms;
}

static int larger_first(const void *first, const void *second) {
    const TypeShare *const a = first;
    const TypeShare *const b = second;
    return a->bytes != b->bytes ? (a->bytes < b->bytes) - (a->bytes > b->bytes)
                                : (a->type - b->type) * SURVEY_SHARES + a->encoding - b->encoding;
}

static void copy_names(Ranking *ranking, Pool *pool) {
    for (size_t i = 0; i < ranking->count; i++) {
        ranking->of[i].name = sds_new(pool, sds_bytes(ranking->of[i].name));
    }
}

static void fetch_values(const Batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        __builtin_prefetch(batch->of[i]->value.object);
    }
    for (size_t i = 0; i < batch->count; i++) {
        const Object *const value = batch->of[i]->value.object;
        __builtin_prefetch(value->encoding == ENCODING_INT ? NULL : value->pack);
    }
}

void survey_take(Survey *survey, const Engine *engine, Pool *pool) {
    const int64_t now_ms = clock_unix_ms(&engine->ctx.clock);
    for (const Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        survey->databases += table_count(&db->keys) > 0 ? 1 : 0;
        for (Batch batch = {.walk = {.table = &db->keys}}; batch_next(&batch);) {
            fetch_values(&batch);
            for (size_t i = 0; i < batch.count; i++) {
                note_key(survey, &engine->ctx, db->number, batch.of[i]);
            }
        }
        for (Batch batch = {.walk = {.table = &db->expires}}; batch_next(&batch);) {
            for (size_t i = 0; i < batch.count; i++) {
                note_deadline(survey, batch.of[i]->value.deadline_ms - now_ms);
            }
        }
    }
    qsort(survey->shares, survey->share_count, sizeof(TypeShare), larger_first);
    copy_names(&survey->largest, pool);
    copy_names(&survey->near_limit, pool);
}

void survey_release(Survey *survey, Pool *pool) {
    for (size_t i = 0; i < survey->largest.count; i++) {
        sds_free(pool, survey->largest.of[i].name);
    }
    for (size_t i = 0; i < survey->near_limit.count; i++) {
        sds_free(pool, survey->near_limit.of[i].name);
    }
    *survey = (Survey){.keys = 0};
}
