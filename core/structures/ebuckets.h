/* ebuckets: how Redis keeps the deadlines of hash fields in order, so that whatever is due is at
 * the front and nothing has to be sampled.
 *
 * Up to 16 items are one sorted linked list. Beyond that, such lists hang from a radix tree:
 *
 *     key 10 ─ bucket ─ segment: 10 20 30 40 50 60 70 80
 *     key 90 ─ bucket ─ segment: 90 100 110 120 130 140 150 160 170
 *
 * A bucket holds the deadlines from its key up to the next bucket's. A full one splits, as a
 * B-tree's leaf does, so there is a key for every 8 to 16 items and not for each. Equal deadlines
 * cannot be parted: their bucket chains more segments instead. Nothing ever merges.
 *
 * The links are in the items themselves, and so an item can be removed without a search. */
#pragma once

#include "context.h"
#include "structures/expiring.h"
#include "structures/radix.h"

enum {
    SEGMENT_MAX = 16,
    EBUCKETS_KEY_WIDTH = 6 /* a deadline must fit in this many bytes */
};

typedef struct Segment {
    Expiring *head; /* sorted by deadline */
    size_t count;
    struct Ebucket *bucket;
    struct Segment *previous, *next;
} Segment;

typedef struct Ebucket {
    RadixNode leaf; /* its key is at most its earliest deadline */
    Segment *front; /* if there are more, every deadline in them all equals the key */
    size_t segments;
    size_t count;
} Ebucket;

/* Zero is an empty one. Nothing points back at it, so it may be moved. */
typedef struct Ebuckets {
    Segment list; /* in use while the tree is empty */
    Radix tree;
    size_t count;
    size_t chained;   /* segments beyond the first of each bucket */
    uint64_t touched; /* items and nodes, so far */
    bool of_hashes;   /* the database's own, whose items are hashes */
} Ebuckets;

void ebuckets_add(Context *ctx, Ebuckets *ebuckets, Expiring *item);

/* The item must be there. */
void ebuckets_remove(Context *ctx, Ebuckets *ebuckets, Expiring *item);

/* The earliest, or NULL. */
Expiring *ebuckets_first(const Ebuckets *ebuckets);

/* Reports nothing, and never touches the items, which may be freed already. */
void ebuckets_clear(Context *ctx, Ebuckets *ebuckets);

/* What it has allocated. The links inside the items are their owners' to count. */
size_t ebuckets_bytes(const Ebuckets *ebuckets);

static inline size_t ebuckets_count(const Ebuckets *ebuckets) {
    return ebuckets->count;
}

static inline bool ebuckets_is_tree(const Ebuckets *ebuckets) {
    return ebuckets->tree.count > 0;
}

static inline const Ebucket *ebucket_of(const RadixNode *leaf) {
    return (const Ebucket *)leaf;
}

/* A walk in order of deadline, from ebuckets_first: the item after this one, or NULL. */
const Expiring *ebuckets_next(const Ebuckets *ebuckets, const Expiring *item);
