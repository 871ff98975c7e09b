/* Making and freeing both kinds of node. A member inside one follows a byte that repeats the node's
 * height, which says how far back the node starts. */
#include "structures/skiplist_node.h"

static size_t bare_size(size_t height) {
    return sizeof(SkiplistNode) + height * sizeof(struct SkiplistLink);
}

static size_t size_with_member(const Context *ctx, size_t height, size_t length) {
    return bare_size(height) + 1 + sds_embedded_size(&ctx->memory, length);
}

static size_t bare_block(const Profile *profile, size_t height, const Sds *member) {
    return member == NULL ? profile->sizes.skiplist_head
                          : profile_block(profile, skiplist_node_bytes(profile, height));
}

static size_t block_with_member(const Profile *profile, size_t height, size_t length) {
    return profile_block(profile, skiplist_node_bytes(profile, height) +
                                      skiplist_member_bytes(profile, length));
}

static bool holds_member(const Profile *profile, const SkiplistNode *node) {
    return profile->embeds_elements && node->member != NULL;
}

size_t skiplist_node_block(const Profile *profile, const SkiplistNode *node) {
    if (holds_member(profile, node)) {
        return block_with_member(profile, node->height, sds_bytes(node->member).length);
    }
    return bare_block(profile, node->height, node->member) +
           (node->member == NULL ? 0 : profile_block(profile, sds_block_size(node->member)));
}

static SkiplistNode *new_pointing_at(Context *ctx, size_t height, double score, Sds *member) {
    SkiplistNode *const node =
        pool_alloc_as(&ctx->memory, bare_size(height), bare_block(ctx->profile, height, member));
    *node = (SkiplistNode){.member = member, .score = score, .height = height};
    return node;
}

static SkiplistNode *new_holding(Context *ctx, size_t height, double score, Bytes member) {
    SkiplistNode *const node =
        pool_alloc_as(&ctx->memory, size_with_member(ctx, height, member.length),
                      block_with_member(ctx->profile, height, member.length));
    char *const after_levels = (char *)node + bare_size(height);
    after_levels[0] = (char)height;
    *node = (SkiplistNode){.member = sds_embed(&ctx->memory, after_levels + 1, member),
                           .score = score,
                           .height = height};
    return node;
}

SkiplistNode *skiplist_head_new(Context *ctx) {
    return new_pointing_at(ctx, SKIPLIST_MAX_LEVEL, 0, NULL);
}

SkiplistNode *skiplist_node_new(Context *ctx, size_t height, double score, Bytes member) {
    return ctx->profile->embeds_elements
               ? new_holding(ctx, height, score, member)
               : new_pointing_at(ctx, height, score, sds_new(&ctx->memory, member));
}

/* Returns the member, which outlives its node. */
static Sds *free_bare(Context *ctx, SkiplistNode *node) {
    Sds *const member = node->member;
    pool_free_as(&ctx->memory, node, bare_size(node->height),
                 bare_block(ctx->profile, node->height, member));
    return member;
}

void skiplist_node_free(Context *ctx, SkiplistNode *node) {
    if (holds_member(ctx->profile, node)) {
        pool_free_as(&ctx->memory, node,
                     size_with_member(ctx, node->height, sds_bytes(node->member).length),
                     skiplist_node_block(ctx->profile, node));
        return;
    }
    Sds *const member = free_bare(ctx, node);
    if (member != NULL) {
        sds_free(&ctx->memory, member);
    }
}

SkiplistNode *skiplist_node_remake(Context *ctx, SkiplistNode *node, size_t height, double score) {
    return new_pointing_at(ctx, height, score, free_bare(ctx, node));
}

const SkiplistNode *skiplist_node_of(const Sds *member) {
    const char *const after_levels = sds_header(member).data - 1;
    return (const SkiplistNode *)(after_levels - bare_size((size_t)after_levels[0]));
}
