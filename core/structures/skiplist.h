/* The skiplist: a sorted linked list with express lanes.
 *
 * Every node is on level 1. One in four is also on level 2, one in four of those on level 3, and
 * so on, by luck alone. A search runs along the top level until the next node would overshoot,
 * drops a level, and goes on, so it takes about log N steps and nothing is ever rebalanced.
 *
 * Each link also records its span, the number of level-1 hops it stands for. The spans along a
 * search path add up to a rank, which is how ZRANK and ZRANGE avoid counting from the start.
 *
 * Nodes are ordered by score, then by member. In code, levels[0] is level 1. */
#pragma once

#include "structures/skiplist_node.h"

#define SKIPLIST_CHANCE 0.25

typedef struct {
    SkiplistNode *head; /* holds no member, and has every level */
    SkiplistNode *tail;
    size_t length;
    size_t height;
} Skiplist;

typedef enum {
    BY_SCORE_AND_MEMBER,
    BY_SCORE,
    BY_MEMBER, /* meaningful when all scores are equal */
    BY_RANK
} BoundKind;

/* A cut through the order. A search passes every node before it. */
typedef struct {
    BoundKind kind;
    bool inclusive; /* a node exactly on the bound is passed too */
    double score;
    Bytes member;
    size_t rank; /* from 1 */
} Bound;

bool bound_passes(const Bound *bound, double score, Bytes member, size_t rank);

/* A search, while it runs and after. Pictures draw the path from this. */
typedef struct SkiplistSearch {
    const Skiplist *list;
    SearchGoal goal;
    Bound bound;
    size_t top;   /* the list's height when the search began */
    size_t level; /* the index of the level it has come down to */
    /* For that level and those above: the last node passed, and its rank. */
    SkiplistNode *last[SKIPLIST_MAX_LEVEL];
    size_t rank[SKIPLIST_MAX_LEVEL];
    size_t compared;
    const SkiplistNode *node; /* the one being linked or unlinked */
    double rolls[SKIPLIST_MAX_LEVEL];
    size_t roll_count;
} SkiplistSearch;

/* A rank being worked out from its node, while it runs and after. */
typedef struct SkiplistClimb {
    const Skiplist *list;
    const SkiplistNode *start;
    const SkiplistNode *at; /* NULL past the end */
    size_t after;           /* the spans crossed: at last, how many members follow the start */
    size_t hops;
} SkiplistClimb;

static inline struct SkiplistLink skiplist_top_link(const SkiplistNode *node) {
    return node->levels[node->height - 1];
}

void skiplist_init(Context *ctx, Skiplist *list);

/* Frees the nodes and their members. */
void skiplist_clear(Context *ctx, Skiplist *list);

/* Where a search ends, without events. For pictures. */
SkiplistSearch skiplist_peek(const Skiplist *list, Bound bound);

/* The last node before the bound (the head if none is), and its rank. */
const SkiplistNode *skiplist_seek(Context *ctx, const Skiplist *list, SearchGoal goal, Bound bound,
                                  size_t *rank);

/* The rank of a node that is already at hand, with no comparison. */
size_t skiplist_rank_of(Context *ctx, const Skiplist *list, const SkiplistNode *node);

/* The member must be new. Returns the list's copy, which stays where it is until it is removed. */
Sds *skiplist_insert(Context *ctx, Skiplist *list, double score, Bytes member);

/* For these two, the member must be there. */
void skiplist_remove(Context *ctx, Skiplist *list, double score, Bytes member);
void skiplist_rescore(Context *ctx, Skiplist *list, double score, Bytes member, double new_score);

/* Removes the nodes after `start` and up to `end` with a single search, showing each member to
 * `take` before it is freed. Returns how many there were. A `start` by rank must not be inclusive.
 */
typedef void SkiplistTake(Context *ctx, void *taker, Bytes member);
size_t skiplist_remove_range(Context *ctx, Skiplist *list, Bound start, Bound end,
                             SkiplistTake *take, void *taker);
