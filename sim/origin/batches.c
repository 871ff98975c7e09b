/* A prefetch is only a hint, so a null or stale address does no harm. */
#include "origin/batches.h"

bool batch_next(Batch *batch) {
    DictWalk *const walk = &batch->walk;
    if (walk->table < 2) {
        const DictTable *const table = &walk->dict->tables[walk->table];
        for (size_t ahead = 0;
             ahead < 2 * COUNT_OF(batch->of) && walk->bucket + ahead < table->size; ahead++) {
            __builtin_prefetch(table->buckets[walk->bucket + ahead]);
        }
    }
    batch->count = 0;
    while (batch->count < COUNT_OF(batch->of) && dict_walk_next(walk) != NULL) {
        batch->of[batch->count++] = walk->entry;
        __builtin_prefetch((const char *)walk->entry->key - 1); /* where its header ends */
    }
    return batch->count > 0;
}
