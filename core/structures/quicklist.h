/* The quicklist: a doubly linked list of packed blocks. One block would make every edit shift the
 * whole list, and one node an item would spend more on pointers than on data. So a node holds as
 * many items as its limit allows, and an edit touches one node.
 *
 * The limit is the "fill": -1 to -5 mean 4 to 64 KiB a node, and a positive fill counts items.
 *
 * Two kinds of node are not ordinary. With list-compress-depth, the inner ones are compressed
 * (quick_node.h). And from Redis 7.0, an item too large for any block has a plain node, which
 * holds its bytes and nothing else. keystep keeps an ordinary block beside either form, for
 * pictures and readers, and does not count it as memory. */
#pragma once

#include "structures/quick_node.h"

/* An entry. Past either end of the list, `node` is NULL. */
typedef struct {
    QuickNode *node;
    size_t offset;
} QuickPlace;

/* A block measured against a fill, by whichever of its size and its count decides. */
typedef struct {
    bool by_count;
    size_t amount, limit;
} Fullness;

Fullness quick_fullness(int64_t fill, size_t bytes, size_t count);

void quick_init(Context *ctx, Quicklist *list);
void quick_clear(Context *ctx, Quicklist *list);

/* Takes over a block that is not empty, as a new last node. */
void quick_adopt(Context *ctx, Quicklist *list, Packed *block, bool is_plain);

/* Skips whole nodes by their counts. */
QuickPlace quick_seek(Context *ctx, Quicklist *list, size_t index, bool from_tail);

void quick_push(Context *ctx, Quicklist *list, bool at_tail, Bytes text);
void quick_insert(Context *ctx, Quicklist *list, QuickPlace pivot, bool after, Bytes text);

void quick_replace(Context *ctx, Quicklist *list, QuickPlace place, Bytes text);
/* Removes `count` entries from `place` on. Returns the entry that followed them. */
QuickPlace quick_delete(Context *ctx, Quicklist *list, QuickPlace place, size_t count);
