/* A skiplist's node, and where its member is kept. Up to Redis 7.2 the member is a block of its
 * own, at which the node and the table's entry both point. In later servers it ends the node:
 *
 *     [score] [back link] [level 1] [level 2] ... [member]
 *
 * That saves a block and a pointer, and whoever has found the member has found the node. */
#pragma once

#include "context.h"
#include "structures/sds.h"

enum {
    SKIPLIST_MAX_LEVEL = 32
};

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

SkiplistNode *skiplist_head_new(Context *ctx);

/* A node owns a copy of its member. */
SkiplistNode *skiplist_node_new(Context *ctx, size_t height, double score, Bytes member);
void skiplist_node_free(Context *ctx, SkiplistNode *node);

/* Only where the member is apart: frees the node, and gives its member a new one. */
SkiplistNode *skiplist_node_remake(Context *ctx, SkiplistNode *node, size_t height, double score);

/* Only where the member is inside: the node that it is the end of. */
const SkiplistNode *skiplist_node_of(const Sds *member);

/* What a node of this height costs, besides its member. */
static inline size_t skiplist_node_bytes(const Profile *profile, size_t height) {
    return profile->sizes.skiplist_node + height * profile->sizes.skiplist_level;
}

/* What a member of this length adds to the node that it is inside. */
static inline size_t skiplist_member_bytes(const Profile *profile, size_t length) {
    return profile->sizes.member_mark + sds_header_size_for(length) + length + 1;
}

/* Both, in whole blocks: two, or one where the member is inside the node. */
size_t skiplist_node_block(const Profile *profile, const SkiplistNode *node);
