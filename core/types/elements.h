/* Walks the elements of a hash, a set or a list, whatever its encoding. */
#pragma once

#include "structures/table.h"
#include "types/list.h"

/* Start as {.object = object}. The value must not change during the walk. */
typedef struct {
    const Object *object;
    Bytes name;          /* a member or a field; good until the next call */
    Bytes value;         /* a hash only */
    int64_t deadline_ms; /* of a field; or NO_DEADLINE */
    int64_t alive_at_ms; /* if set, fields that are dead by then are passed over */
    size_t position;
    TableWalk table_walk;
    ListCursor item;
    Digits digits[2];
} Elements;

bool elements_next(Elements *walk);
