/* Walks a large dict a batch of entries at a time. A plain walk waits for memory at each entry and
 * again at its key. This asks for a whole batch's at once, so that the waits overlap. */
#pragma once

#include "structures/table.h"

/* Start as {.walk = {.table = table}}. */
typedef struct {
    TableWalk walk;
    const TableEntry *of[64];
    size_t count;
} Batch;

/* False if there are no more. */
bool batch_next(Batch *batch);
