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

#include "context.h"
#include "structures/sds.h"

enum {
    SKIPLIST_MAX_LEVEL = 32
};

#define SKIPLIST_CHANCE 0.25

typedef struct SkiplistNode {
    Sds *member; /* NULL in the head */
    double score;
    struct SkiplistNode *backward; /* NULL in the first node */
    size_t height;
    struct SkiplistLink {
        struct SkiplistNode *forward;
        size_t span; /* with nothing forward, the number of nodes that remain */
    } levels[];
} SkiplistNode;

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

void skiplist_init(Context *ctx, Skiplist *list);

/* Frees the nodes and their members. */
void skiplist_clear(Context *ctx, Skiplist *list);

/* Where a search ends, without events. For pictures. */
SkiplistSearch skiplist_peek(const Skiplist *list, Bound bound);

/* The last node before the bound (the head if none is), and its rank. */
const SkiplistNode *skiplist_seek(Context *ctx, const Skiplist *list, SearchGoal goal, Bound bound,
                                  size_t *rank);

/* The list takes over `member`, which must be new to it. */
void skiplist_insert(Context *ctx, Skiplist *list, double score, Sds *member);

/* The member must be there. Its string is handed back, not freed. */
Sds *skiplist_remove(Context *ctx, Skiplist *list, double score, Bytes member);

void skiplist_rescore(Context *ctx, Skiplist *list, double score, Bytes member, double new_score);

/* Removes the nodes after `start` and up to `end` with a single search, handing each member to
 * `take`. Returns how many there were. A `start` by rank must not be inclusive. */
typedef void SkiplistTake(Context *ctx, void *taker, Sds *member);
size_t skiplist_remove_range(Context *ctx, Skiplist *list, Bound start, Bound end,
                             SkiplistTake *take, void *taker);

/* What a node of this height costs, besides its member. */
static inline size_t skiplist_node_bytes(const Profile *profile, size_t height) {
    return profile->sizes.skiplist_node + height * profile->sizes.skiplist_level;
}

/* And with it, in whole blocks: two, or one where the member is inside the node. */
size_t skiplist_node_block(const Profile *profile, const SkiplistNode *node);
