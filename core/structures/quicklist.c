/* When a node is full, and the new nodes, splits and merges that follow from it. */
#include "structures/quicklist.h"

enum {
    SMALLEST_LIMIT = 4096,
    LOWEST_FILL = -5,
    HIGHEST_FILL = 32767,
    HIGHEST_DEPTH = 65535,
    SAFE_BYTES = 8192 /* holds even when the fill counts items */
};

Fullness quick_fullness(int64_t fill, size_t bytes, size_t count) {
    if (fill < 0) {
        return (Fullness){false, bytes,
                          (size_t)SMALLEST_LIMIT
                              << (-1 - (fill < LOWEST_FILL ? LOWEST_FILL : fill))};
    }
    return bytes > SAFE_BYTES ? (Fullness){false, bytes, SAFE_BYTES}
                              : (Fullness){true, count, fill == 0 ? 1 : (size_t)fill};
}

static size_t count_of(const Quicklist *list, const QuickNode *node) {
    return pack_count(quick_pack(list, node));
}

static size_t bytes_in(const Quicklist *list, const QuickNode *node) {
    return pack_bytes(quick_pack(list, node)).length;
}

void quick_init(Context *ctx, Quicklist *list) {
    const int64_t fill = ctx->settings.of[SETTING_LIST_FILL];
    const uint64_t depth = context_limit(ctx, SETTING_COMPRESS_DEPTH);
    *list = (Quicklist){.fill = fill > HIGHEST_FILL ? HIGHEST_FILL : fill,
                        .depth = depth > HIGHEST_DEPTH ? HIGHEST_DEPTH : (size_t)depth,
                        .format = ctx->profile->pack};
}

/* Links a new node in after `previous`, or at the head if that is NULL. */
static QuickNode *add_node(Context *ctx, Quicklist *list, QuickNode *previous, Packed *block) {
    QuickNode *const node =
        pool_alloc_as(&ctx->memory, sizeof *node, ctx->profile->sizes.quicklist_node);
    *node = (QuickNode){.previous = previous,
                        .next = previous == NULL ? list->head : previous->next,
                        .block = block};
    *(previous == NULL ? &list->head : &previous->next) = node;
    *(node->next == NULL ? &list->tail : &node->next->previous) = node;
    list->nodes++;
    list->latest = node;
    return node;
}

static void remove_node(Context *ctx, Quicklist *list, QuickNode *node) {
    *(node->previous == NULL ? &list->head : &node->previous->next) = node->next;
    *(node->next == NULL ? &list->tail : &node->next->previous) = node->previous;
    list->nodes--;
    list->latest = node->previous == NULL ? node->next : node->previous;
    quick_forget_form(ctx, list, node);
    pack_free(ctx, node->block);
    pool_free_as(&ctx->memory, node, sizeof *node, ctx->profile->sizes.quicklist_node);
}

void quick_clear(Context *ctx, Quicklist *list) {
    clock_spend(&ctx->clock, COST_ELEMENT_FREED, list->nodes);
    for (QuickNode *node = list->head, *next = NULL; node != NULL; node = next) {
        next = node->next;
        remove_node(ctx, list, node);
    }
}

void quick_adopt(Context *ctx, Quicklist *list, Packed *block, bool is_plain) {
    QuickNode *const node = add_node(ctx, list, list->tail, block);
    list->length += count_of(list, node);
    if (is_plain) {
        quick_make_plain(ctx, list, node);
    }
    const EventSink events = ctx->events;
    ctx->events = (EventSink){0}; /* no key holds this list yet, so no picture could show it */
    quick_settle(ctx, list, node);
    ctx->events = events;
}

/* A node knows how many entries it has, so whole nodes are skipped without looking inside. Redis:
 * quicklistGetIteratorAtIdx. */
QuickPlace quick_seek(Context *ctx, Quicklist *list, size_t index, bool from_tail) {
    QuickNode *node = from_tail ? list->tail : list->head;
    size_t left = from_tail ? list->length - 1 - index : index;
    size_t hops = 0;
    for (; left >= count_of(list, node); hops++) {
        left -= count_of(list, node);
        node = from_tail ? node->previous : node->next;
    }
    clock_spend(&ctx->clock, COST_ELEMENT_VISITED, hops + left);
    list->latest = node;
    EMIT(ctx->events, list_seek, .key = ctx->key, .index = index, .from_tail = from_tail,
         .hops = hops, .entries = left, .in_blocks = true);
    quick_open(ctx, list, node); /* a reader closes it again, and so would any edit */
    quick_settle(ctx, list, node);
    return (QuickPlace){node, pack_seek(quick_pack(list, node),
                                        from_tail ? count_of(list, node) - 1 - left : left)};
}

/* Redis guesses an entry's size from its text, even for an integer that will pack smaller. */
static size_t guess_size(const Quicklist *list, size_t length) {
    if (list->format == ENCODING_LISTPACK) {
        return length + 8;
    }
    const size_t long_head = length < 1 << 14 ? 2 : 5;
    return (length < ZIPLIST_WIDE_FROM ? 1 : 5) + (length < 1 << 6 ? 1 : long_head) + length;
}

/* The shortest item that gets a plain node; 0 if none does. */
static size_t plain_from(const Context *ctx, const Quicklist *list) {
    return ctx->profile->plain_past_fill && ctx->plain_from == PLAIN_FROM_USUALLY
               ? quick_fullness(list->fill, SIZE_MAX, 0).limit + 1
               : size_saturated(ctx->plain_from);
}

static bool is_huge(const Context *ctx, const Quicklist *list, Bytes text) {
    return plain_from(ctx, list) > 0 && text.length >= plain_from(ctx, list);
}

/* Redis: _quicklistNodeAllowInsert. */
static bool has_room(Context *ctx, Quicklist *list, QuickNode *node, Bytes text) {
    if (node == NULL || node->is_plain || is_huge(ctx, list, text)) {
        return false;
    }
    const Fullness with = quick_fullness(
        list->fill, bytes_in(list, node) + guess_size(list, text.length), count_of(list, node) + 1);
    if (with.amount > with.limit) {
        list->latest = node;
        EMIT(ctx->events, quick_full, .key = ctx->key, .by_count = with.by_count,
             .amount = with.amount, .limit = with.limit);
    }
    return with.amount <= with.limit;
}

static void put(Context *ctx, Quicklist *list, QuickPlace place, Bytes text) {
    quick_open(ctx, list, place.node);
    list->length++;
    list->latest = place.node;
    pack_insert(ctx, &place.node->block, place.offset, &text, 1);
}

static QuickPlace edge_of(const Quicklist *list, QuickNode *node, bool at_end) {
    return (QuickPlace){node, (at_end ? pack_end : pack_first)(quick_pack(list, node))};
}

/* Redis: _quicklistInsertNode. */
static void put_in_new_node(Context *ctx, Quicklist *list, QuickNode *previous, Bytes text) {
    QuickNode *const node = add_node(ctx, list, previous, pack_new(ctx));
    if (!is_huge(ctx, list, text)) {
        EMIT(ctx->events, quick_node, .key = ctx->key, .nodes = list->nodes);
        put(ctx, list, edge_of(list, node, true), text);
        return;
    }
    const EventSink events = ctx->events;
    ctx->events = (EventSink){0}; /* that block is only keystep's */
    put(ctx, list, edge_of(list, node, true), text);
    ctx->events = events;
    quick_make_plain(ctx, list, node);
    EMIT(ctx->events, quick_plain, .key = ctx->key, .bytes = text.length,
         .limit = plain_from(ctx, list));
}

/* A push shifts at most one node's bytes, however long the list is. Redis: quicklistPush. */
void quick_push(Context *ctx, Quicklist *list, bool at_tail, Bytes text) {
    QuickNode *const end = at_tail ? list->tail : list->head;
    if (has_room(ctx, list, end, text)) {
        put(ctx, list, edge_of(list, end, at_tail), text);
    } else {
        put_in_new_node(ctx, list, at_tail ? end : NULL, text);
    }
    quick_settle(ctx, list, list->latest);
}

/* Joins `node` and the one after it if they fit in one. Returns whether it did. Redis:
 * _quicklistMergeNodes. */
static bool merge_with_next(Context *ctx, Quicklist *list, QuickNode *node) {
    if (node == NULL || node->next == NULL || node->is_plain || node->next->is_plain) {
        return false;
    }
    const size_t first = count_of(list, node);
    const size_t second = count_of(list, node->next);
    const size_t saved = ctx->profile->merge_saves_bytes;
    const Fullness both = quick_fullness(
        list->fill, bytes_in(list, node) + bytes_in(list, node->next) - saved, first + second);
    if (both.amount > both.limit) {
        return false;
    }
    quick_open(ctx, list, node->next);
    quick_open(ctx, list, node);
    list->latest = node;
    pack_append_all(ctx, &node->block, node->next->block);
    remove_node(ctx, list, node->next);
    EMIT(ctx->events, quick_merge, .key = ctx->key, .first = first, .second = second,
         .nodes = list->nodes);
    return true;
}

/* A split leaves two part-filled nodes, so the five around it are tried in pairs. */
static void merge_around(Context *ctx, Quicklist *list, QuickNode *node) {
    merge_with_next(ctx, list, node->previous == NULL ? NULL : node->previous->previous);
    merge_with_next(ctx, list, node->next);
    QuickNode *const previous = node->previous;
    merge_with_next(ctx, list, merge_with_next(ctx, list, previous) ? previous : node);
}

/* Keeps only the entries before `index`, or only the others. It is half of one step, and so quiet.
 */
static void keep_part(Context *ctx, Packed **block, size_t index, bool front) {
    const Pack pack = {ctx->profile->pack, *block};
    const size_t count = front ? pack_count(pack) - index : index;
    const EventSink events = ctx->events;
    ctx->events = (EventSink){0};
    if (count > 0) {
        pack_delete(ctx, block, pack_seek(pack, front ? index : 0), count);
    }
    ctx->events = events;
}

/* The entries on the new item's side of the pivot move to a new node, which takes the item. Redis:
 * _quicklistSplitNode. */
static void split(Context *ctx, Quicklist *list, QuickPlace pivot, bool after, Bytes text) {
    QuickNode *const node = pivot.node;
    quick_open(ctx, list, node);
    const Pack pack = quick_pack(list, node);
    size_t cut = after ? 1 : 0;
    for (size_t at = pack_first(pack); at < pivot.offset; at = pack_next(pack, at)) {
        cut++;
    }
    QuickNode *const part =
        add_node(ctx, list, after ? node : node->previous, pack_copy(ctx, pack_bytes(pack)));
    keep_part(ctx, &node->block, cut, after);
    keep_part(ctx, &part->block, cut, !after);
    EMIT(ctx->events, quick_split, .key = ctx->key, .kept = count_of(list, node),
         .moved = count_of(list, part));
    if (is_huge(ctx, list, text)) {
        put_in_new_node(ctx, list, after ? node : part, text);
    } else {
        put(ctx, list, edge_of(list, part, !after), text);
        merge_around(ctx, list, node);
    }
}

/* Redis: _quicklistInsert. */
void quick_insert(Context *ctx, Quicklist *list, QuickPlace pivot, bool after, Bytes text) {
    QuickNode *const node = pivot.node;
    const Pack pack = quick_pack(list, node);
    const size_t offset = after ? pack_next(pack, pivot.offset) : pivot.offset;
    QuickNode *const neighbour = after ? node->next : node->previous;
    /* The quicklist of ziplists only ever notices the edge before a node that is not the head. */
    const bool at_edge = offset == edge_of(list, node, after).offset &&
                         (list->format == ENCODING_LISTPACK || (!after && neighbour != NULL));
    if (has_room(ctx, list, node, text)) {
        put(ctx, list, (QuickPlace){node, offset}, text);
    } else if (!at_edge) {
        split(ctx, list, pivot, after, text);
    } else if (has_room(ctx, list, neighbour, text)) {
        put(ctx, list, edge_of(list, neighbour, !after), text);
    } else {
        put_in_new_node(ctx, list, after ? node : neighbour, text);
    }
    quick_settle(ctx, list, list->latest);
}

/* A plain item is never edited where it stands: the new one goes in after it. Redis:
 * quicklistReplaceEntry. */
void quick_replace(Context *ctx, Quicklist *list, QuickPlace place, Bytes text) {
    if (place.node->is_plain || is_huge(ctx, list, text)) {
        quick_insert(ctx, list, place, true, text);
        QuickNode *const added = count_of(list, place.node) > 1 ? place.node->next : NULL;
        quick_delete(ctx, list, place, 1);
        if (added != NULL && ctx->profile->merges_after_replace) {
            merge_around(ctx, list, added);
            quick_settle(ctx, list, added);
        }
        return;
    }
    quick_open(ctx, list, place.node);
    pack_replace(ctx, &place.node->block, place.offset, text);
    quick_settle(ctx, list, place.node);
}

/* An emptied node goes, but thin ones are never merged here. Redis: quicklistDelEntry. */
QuickPlace quick_delete(Context *ctx, Quicklist *list, QuickPlace place, size_t count) {
    while (count > 0 && place.node != NULL) {
        QuickNode *const next = place.node->next;
        const Pack pack = quick_pack(list, place.node);
        size_t here = 0;
        size_t end = place.offset;
        for (; here < count && end < pack_end(pack); here++) {
            end = pack_next(pack, end);
        }
        const bool reached_end = end == pack_end(pack);
        list->latest = place.node;
        if (here == pack_count(pack)) {
            EMIT(ctx->events, quick_drop, .key = ctx->key, .entries = here);
            remove_node(ctx, list, place.node);
        } else {
            quick_open(ctx, list, place.node);
            pack_delete(ctx, &place.node->block, place.offset, here);
        }
        list->length -= here;
        count -= here;
        if (reached_end) {
            place = next == NULL ? (QuickPlace){NULL, 0} : edge_of(list, next, false);
        }
    }
    quick_settle(ctx, list, list->latest);
    return place;
}
