/* Walks a large dict a batch of entries at a time. A plain walk waits for memory at each entry and
 * again at its key. This asks for a whole batch's at once, so that the waits overlap. */
#pragma once

#include "structures/dict_walk.h"

/* Start as {.walk = {.dict = dict}}. */
typedef struct {
    DictWalk walk;
    const DictEntry *of[64];
    size_t count;
} Batch;

/* False if there are no more. */
bool batch_next(Batch *batch);
