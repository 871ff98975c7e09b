/* A compressed radix tree over numbers of a fixed width. Redis: rax.
 *
 * A key is read a byte at a time from its high end, so the order of the leaves is the order of the
 * numbers, and a search takes at most one step for each byte however many keys there are. Nothing
 * is ever rebalanced. There is a fork only where keys part, and the bytes between two forks are
 * passed in one step, as a run:
 *
 *     01 9B 76 DA ─┬─ A8 ─┬─ 0A      the keys 019B76DAA80A,
 *                  │      └─ 5A               019B76DAA85A
 *                  └─ CF ─── 10           and 019B76DACF10
 *
 * Redis gives each run a node of its own. Here a run is part of the node that it leads to, and is
 * charged as Redis's is.
 *
 * Each function adds the nodes that it visits to `*touched`. */
#pragma once

#include "base/arena.h"

#include <stdint.h>

enum {
    RADIX_WIDTH_MAX = 8
};

/* A fork, or a leaf. A leaf is the first member of whatever the tree holds, and is the caller's. */
typedef struct RadixNode {
    uint64_t key;                /* in a fork, only the bytes before `depth` count */
    size_t depth;                /* the byte that a fork chooses by; in a leaf, the width */
    size_t count;                /* of children: two or more, or none in a leaf */
    struct RadixNode **children; /* in order */
} RadixNode;

/* Start as zero, but for the width. */
typedef struct {
    size_t width; /* of a key, in bytes */
    RadixNode *root;
    size_t count; /* of leaves */
    size_t bytes; /* charged for the nodes */
} Radix;

/* Byte 0 is the highest. */
static inline uint8_t radix_byte(const Radix *tree, uint64_t key, size_t depth) {
    return (uint8_t)(key >> (8 * (tree->width - 1 - depth)));
}

/* The key must be new to the tree. */
void radix_insert(Pool *pool, Radix *tree, RadixNode *leaf, uint64_t key, uint64_t *touched);
void radix_remove(Pool *pool, Radix *tree, const RadixNode *leaf, uint64_t *touched);

/* The leaf with the greatest key that is at most this one, or NULL. */
RadixNode *radix_at_most(const Radix *tree, uint64_t key, uint64_t *touched);

/* The leaf with the smallest key that is above this one, or NULL. */
RadixNode *radix_above(const Radix *tree, uint64_t key, uint64_t *touched);

/* A walk in order, which is not counted as work. Each gives NULL if there is no such leaf. */
RadixNode *radix_first(const Radix *tree);
RadixNode *radix_last(const Radix *tree);
RadixNode *radix_next(const Radix *tree, const RadixNode *leaf);
RadixNode *radix_previous(const Radix *tree, const RadixNode *leaf);
