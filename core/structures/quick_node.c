/* Compressing and opening nodes, and keeping the books for each form. */
#include "structures/quick_node.h"

#include "base/compress.h"

enum {
    WORTH_COMPRESSING = 48, /* bytes */
    WORTH_SAVING = 8,
    REACH = 4 /* a split and its merges touch no node further than this from the last one */
};

Bytes quick_contents(const Quicklist *list, const QuickNode *node, Digits *digits) {
    const Pack pack = quick_pack(list, node);
    return node->is_plain ? pack_text(pack, pack_first(pack), digits) : pack_bytes(pack);
}

size_t quick_held_bytes(const Profile *profile, const Quicklist *list, const QuickNode *node) {
    Digits digits;
    return node->squeezed.length > 0 ? profile->sizes.lzf_header + node->squeezed.length
                                     : quick_contents(list, node, &digits).length;
}

/* The node has changed its form, from one of `before` bytes. */
static void charge(Context *ctx, const Quicklist *list, const QuickNode *node, size_t before) {
    ctx->memory.used += profile_block(ctx->profile, quick_held_bytes(ctx->profile, list, node));
    ctx->memory.used -= profile_block(ctx->profile, before);
}

void quick_make_plain(Context *ctx, Quicklist *list, QuickNode *node) {
    const size_t before = quick_held_bytes(ctx->profile, list, node);
    node->is_plain = true;
    charge(ctx, list, node, before);
}

static void drop_squeezed(Context *ctx, const Quicklist *list, QuickNode *node) {
    const size_t before = quick_held_bytes(ctx->profile, list, node);
    buffer_release(&node->squeezed);
    charge(ctx, list, node, before);
}

void quick_forget_form(Context *ctx, Quicklist *list, QuickNode *node) {
    const size_t before = quick_held_bytes(ctx->profile, list, node);
    buffer_release(&node->squeezed);
    node->is_plain = false;
    charge(ctx, list, node, before);
}

/* Redis: __quicklistDecompressNode. */
static void open_node(Context *ctx, Quicklist *list, QuickNode *node, bool is_near_end) {
    node->resists = false;
    if (node->squeezed.length > 0) {
        drop_squeezed(ctx, list, node);
        const size_t bytes = quick_held_bytes(ctx->profile, list, node);
        clock_spend(&ctx->clock, COST_BYTE_VISITED, bytes);
        list->latest = node;
        EMIT(ctx->events, quick_open, .key = ctx->key, .bytes = bytes, .near_end = is_near_end);
    }
}

void quick_open(Context *ctx, Quicklist *list, QuickNode *node) {
    open_node(ctx, list, node, false);
}

/* Redis: __quicklistCompressNode. */
static void close_node(Context *ctx, Quicklist *list, QuickNode *node) {
    Digits digits;
    const Bytes contents = quick_contents(list, node, &digits);
    if (node->squeezed.length > 0 || node->resists || contents.length < WORTH_COMPRESSING) {
        return;
    }
    Buffer tried = {.pool = &ctx->aside};
    node->resists = !compress_into(&tried, contents, contents.length) ||
                    tried.length + WORTH_SAVING >= contents.length;
    clock_spend(&ctx->clock, COST_BYTE_VISITED, 2 * contents.length);
    if (!node->resists) {
        node->squeezed = (Buffer){.pool = &ctx->aside};
        buffer_append(&node->squeezed, buffer_bytes(&tried));
        charge(ctx, list, node, contents.length);
    }
    buffer_release(&tried);
    if (!node->resists) {
        list->latest = node;
        EMIT(ctx->events, quick_compress, .key = ctx->key, .from = contents.length,
             .to = node->squeezed.length, .depth = list->depth);
    }
}

/* The node so many places along, or NULL. */
static QuickNode *along(QuickNode *node, size_t places, bool forward) {
    for (; node != NULL && places > 0; places--) {
        node = forward ? node->next : node->previous;
    }
    return node;
}

static void close_if_inner(Context *ctx, Quicklist *list, QuickNode *node) {
    if (node != NULL && along(node, list->depth, true) != NULL &&
        along(node, list->depth, false) != NULL) {
        close_node(ctx, list, node);
    }
}

/* Redis: __quicklistCompress. */
void quick_settle(Context *ctx, Quicklist *list, QuickNode *node) {
    if (list->depth == 0) {
        return;
    }
    QuickNode *front = list->head;
    QuickNode *back = list->tail;
    for (size_t i = 0; i < list->depth && front != NULL && back != NULL; i++) {
        open_node(ctx, list, front, true);
        open_node(ctx, list, back, true);
        front = front->next;
        back = back->previous;
    }
    close_if_inner(ctx, list, front);
    close_if_inner(ctx, list, back);
    for (size_t places = 0; places <= REACH; places++) {
        close_if_inner(ctx, list, along(node, places, true));
        close_if_inner(ctx, list, along(node, places, false));
    }
}
