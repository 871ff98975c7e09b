/* The intset: a set of integers as one sorted array, searched by halving.
 *
 *     [width: 4][count: 4] value value ...
 *
 * All values share one width: 2, 4 or 8 bytes. A value that does not fit widens them all, and
 * nothing narrows them again. The bytes are exactly Redis's. */
#pragma once

#include "context.h"

typedef struct Intset Intset;

enum {
    INTSET_HEADER = 8
};

Intset *intset_new(Context *ctx);
void intset_free(Context *ctx, Intset *set);

/* The whole block. */
Bytes intset_bytes(const Intset *set);
size_t intset_width(const Intset *set);
size_t intset_count(const Intset *set);
int64_t intset_at(const Intset *set, size_t index);

bool intset_contains(Context *ctx, const Intset *set, int64_t value);

/* Both return whether the set changed, and may move it. */
bool intset_add(Context *ctx, Intset **set, int64_t value);
bool intset_remove(Context *ctx, Intset **set, int64_t value);
