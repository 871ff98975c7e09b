/* Walks the elements of a hash or a set, whatever its encoding. */
#pragma once

#include "structures/dict_walk.h"
#include "types/object.h"

/* Start as {.object = object}. The value must not change during the walk. */
typedef struct {
    const Object *object;
    Bytes name;  /* a member or a field; good until the next call */
    Bytes value; /* a hash only */
    size_t position;
    DictWalk dict_walk;
    Digits digits[2];
} Elements;

bool elements_next(Elements *walk);
