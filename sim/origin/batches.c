/* A prefetch is only a hint, so a null or stale address does no harm. */
#include "origin/batches.h"

bool batch_next(Batch *batch) {
    TableWalk *const walk = &batch->walk;
    table_prefetch_ahead(walk, 2 * COUNT_OF(batch->of));
    batch->count = 0;
    while (batch->count < COUNT_OF(batch->of) && table_walk_next(walk) != NULL) {
        batch->of[batch->count++] = walk->entry;
        __builtin_prefetch((const char *)walk->entry->key - 1); /* where its header ends */
    }
    return batch->count > 0;
}
