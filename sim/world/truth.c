/* A dict of elements for each sketch. */
#include "world/truth.h"

#include "structures/table.h"

void truths_init(Truths *truths, Arena *arena) {
    *truths = (Truths){.quiet = context_new(arena, profile_default(), 0)};
}

static void release_element(Context *ctx, const TableEntry *entry) {
    sds_free(&ctx->memory, entry->key);
}

static void release_truth(Context *ctx, const TableEntry *entry) {
    Truth *const truth = entry->value.foreign;
    table_clear(ctx, &truth->elements, release_element);
    pool_free(&ctx->memory, truth, sizeof *truth);
    release_element(ctx, entry);
}

void truths_release(Truths *truths) {
    table_clear(&truths->quiet, &truths->by_key, release_truth);
}

static Truth *find(const Truths *truths, Bytes key) {
    const TableEntry *const entry = table_peek(&truths->quiet, &truths->by_key, key).entry;
    return entry == NULL ? NULL : entry->value.foreign;
}

const Truth *truth_of(const Truths *truths, Bytes key) {
    return find(truths, key);
}

bool truth_holds(const Truths *truths, const Truth *truth, Bytes element) {
    return table_peek(&truths->quiet, &truth->elements, element).entry != NULL;
}

static void forget(Truths *truths, Bytes key) {
    TableEntry removed;
    if (table_remove(&truths->quiet, &truths->by_key, key, &removed)) {
        release_truth(&truths->quiet, &removed);
    }
}

static void add(Truths *truths, Truth *truth, Bytes element) {
    if (truth != NULL && !truth_holds(truths, truth, element)) {
        table_add(&truths->quiet, &truth->elements, sds_new(&truths->quiet.memory, element),
                  (TableValue){.text = NULL});
    }
}

static void merge(Truths *truths, Bytes key, const Truth *source) {
    Truth *const truth = find(truths, key);
    for (TableWalk walk = {.table = &source->elements};
         truth != source && table_walk_next(&walk) != NULL;) {
        add(truths, truth, sds_bytes(walk.entry->key));
    }
}

void truths_follow(Truths *truths, const Event *event) {
    Pool *const pool = &truths->quiet.memory;
    Truth *truth = NULL;
    switch (event->kind) {
    case EVENT_SKETCH_NEW:
        forget(truths, event->sketch_new.key);
        table_add(&truths->quiet, &truths->by_key, sds_new(pool, event->sketch_new.key),
                  (TableValue){.foreign = pool_alloc_zeroed(pool, sizeof(Truth))});
        break;
    case EVENT_DICT_DELETE:
        if (event->dict_delete.dict == DICT_KEYS) {
            forget(truths, event->dict_delete.entry);
        }
        break;
    case EVENT_HLL_ADD:
        add(truths, find(truths, event->hll_add.key), event->hll_add.entry);
        break;
    case EVENT_BLOOM_ADD:
        add(truths, find(truths, event->bloom_add.key), event->bloom_add.entry);
        break;
    case EVENT_HLL_MERGE:
        truth = find(truths, event->hll_merge.source);
        if (truth != NULL) {
            merge(truths, event->hll_merge.key, truth);
        }
        break;
    case EVENT_BLOOM_TEST:
        truth = find(truths, event->bloom_test.key);
        if (truth != NULL && !truth_holds(truths, truth, event->bloom_test.entry)) {
            truth->strangers++;
            truth->fooled += event->bloom_test.maybe ? 1 : 0;
        }
        break;
    default:
        break;
    }
}
