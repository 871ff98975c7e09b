/* A quicklist and its nodes, and the three forms that a node's contents can take: a packed block,
 * one plain item, or either of those compressed.
 *
 * A list is used at its ends, so with list-compress-depth N all but N nodes at each end are kept in
 * LZF. Whoever needs an inner node pays to open it, and to close it again. */
#pragma once

#include "base/buffer.h"
#include "structures/pack.h"

typedef struct QuickNode {
    struct QuickNode *previous, *next;
    Packed *block;
    bool is_plain;
    bool resists;    /* compression was tried on this very block, and did not pay */
    Buffer squeezed; /* the block in LZF, or empty */
} QuickNode;

typedef struct {
    QuickNode *head, *tail;
    size_t nodes, length;
    int64_t fill; /* as it was set when the list was made */
    size_t depth; /* so was this: how many nodes at each end stay open; 0 means all */
    Encoding format;
    QuickNode *latest; /* the node last worked on, for the picture; or NULL */
} Quicklist;

static inline Pack quick_pack(const Quicklist *list, const QuickNode *node) {
    return (Pack){list->format, node->block};
}

/* What a node holds when it is open: its block, or a plain node's item. */
Bytes quick_contents(const Quicklist *list, const QuickNode *node, Digits *digits);
/* The memory that its contents take now, before the allocator rounds it. */
size_t quick_held_bytes(const Profile *profile, const Quicklist *list, const QuickNode *node);

/* Makes a node of one item plain. */
void quick_make_plain(Context *ctx, Quicklist *list, QuickNode *node);
/* Call before changing a node's block. */
void quick_open(Context *ctx, Quicklist *list, QuickNode *node);
/* Call before freeing it. */
void quick_forget_form(Context *ctx, Quicklist *list, QuickNode *node);
/* Call after any work on `node`: opens the nodes near the ends, and closes those around it. */
void quick_settle(Context *ctx, Quicklist *list, QuickNode *node);
