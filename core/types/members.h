/* Walks a hash, a set or a sorted set alike, for the commands that do not mind which it is. */
#pragma once

#include "types/elements.h"
#include "types/zset_range.h"

/* Start as {.object = object}, which may be NULL for an empty walk. */
typedef struct {
    const Object *object;
    Bytes name;   /* good until the next call */
    Bytes value;  /* a hash only */
    double score; /* a plain set's members count as having a score of 1 */
    Elements elements;
    ZsetCursor cursor;
    Digits digits;
} Members;

bool members_next(Members *walk);
