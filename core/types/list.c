/* List operations in every encoding, and the conversions between them. */
#include "types/list.h"

static bool links_when_large(const Context *ctx) {
    return ctx->profile->lists == LISTS_PACKED_THEN_LINKED;
}

Verdict list_verdict(const Context *ctx, Pack pack, size_t more_bytes, size_t more_items) {
    const size_t count = pack_count(pack) + more_items;
    if (links_when_large(ctx)) {
        return verdict_against(ctx, REASON_ENTRIES, count, SETTING_LIST_ENTRIES);
    }
    const Fullness full = quick_fullness(ctx->settings.of[SETTING_LIST_FILL],
                                         pack_bytes(pack).length + more_bytes, count);
    return (Verdict){full.by_count ? REASON_ENTRIES : REASON_BYTES, full.amount, full.limit,
                     setting_name(ctx->profile, SETTING_LIST_FILL)};
}

Object *list_new(Context *ctx, Verdict *verdict) {
    *verdict = (Verdict){REASON_FITS, 0, 0, ""};
    return object_new_collection(
        ctx, TYPE_LIST,
        ctx->profile->lists == LISTS_ALWAYS_QUICK ? ENCODING_QUICKLIST : ctx->profile->pack, 0);
}

static Pack pack_at(const ListCursor *cursor) {
    const Object *const list = cursor->list;
    return cursor->place.node == NULL ? object_pack(list)
                                      : quick_pack(list->quick, cursor->place.node);
}

/* A picture may look at the list between the making of a node and the filling of it. */
static QuickNode *filled_from(const Object *list, QuickNode *node, bool forward) {
    while (node != NULL && pack_count(quick_pack(list->quick, node)) == 0) {
        node = forward ? node->next : node->previous;
    }
    return node;
}

static void go_to_edge(ListCursor *cursor, ListEnd end) {
    const Pack pack = pack_at(cursor);
    cursor->place.offset =
        end == LIST_HEAD ? pack_first(pack) : pack_previous(pack, pack_end(pack));
}

ListCursor list_end(const Object *list, ListEnd end) {
    ListCursor cursor = {.list = list};
    if (object_count(list) == 0) {
        return (ListCursor){0};
    }
    if (list->encoding == ENCODING_LINKEDLIST) {
        cursor.link = end == LIST_HEAD ? list->linked->head : list->linked->tail;
        return cursor;
    }
    if (list->encoding == ENCODING_QUICKLIST) {
        cursor.place.node = filled_from(
            list, end == LIST_HEAD ? list->quick->head : list->quick->tail, end == LIST_HEAD);
    }
    go_to_edge(&cursor, end);
    return cursor;
}

ListCursor list_seek(Context *ctx, Object *list, size_t index, ListEnd counted_from) {
    const bool from_tail = ctx->profile->seeks_from_nearer_end ? index > object_count(list) / 2
                                                               : counted_from == LIST_TAIL;
    if (list->encoding == ENCODING_LINKEDLIST) {
        return (ListCursor){.list = list, .link = linked_seek(ctx, list->linked, index, from_tail)};
    }
    if (list->encoding == ENCODING_QUICKLIST) {
        return (ListCursor){.list = list, .place = quick_seek(ctx, list->quick, index, from_tail)};
    }
    return (ListCursor){.list = list, .place = {NULL, pack_seek(object_pack(list), index)}};
}

void list_step(ListCursor *cursor, ListEnd towards) {
    const bool forward = towards == LIST_TAIL;
    if (cursor->link != NULL) {
        cursor->link = forward ? cursor->link->next : cursor->link->previous;
        cursor->list = cursor->link == NULL ? NULL : cursor->list;
        return;
    }
    const Pack pack = pack_at(cursor);
    QuickPlace *const place = &cursor->place;
    if (forward ? pack_next(pack, place->offset) < pack_end(pack)
                : place->offset > pack_first(pack)) {
        place->offset = (forward ? pack_next : pack_previous)(pack, place->offset);
        return;
    }
    if (place->node != NULL) {
        place->node =
            filled_from(cursor->list, forward ? place->node->next : place->node->previous, forward);
    }
    if (place->node == NULL) {
        cursor->list = NULL;
    } else {
        go_to_edge(cursor, forward ? LIST_HEAD : LIST_TAIL);
    }
}

Bytes list_text(const ListCursor *cursor, Digits *digits) {
    return cursor->link != NULL ? sds_bytes(cursor->link->text)
                                : pack_text(pack_at(cursor), cursor->place.offset, digits);
}

/* A quicklist starts from the block as it is. A linked list needs a node for each item. */
static void convert_if_over(Context *ctx, Object *list, Verdict verdict) {
    if (!object_is_packed(list) || !verdict_is_over(verdict)) {
        return;
    }
    const Encoding to = links_when_large(ctx) ? ENCODING_LINKEDLIST : ENCODING_QUICKLIST;
    conversion_begin(ctx, list, to, verdict);
    Object *const built = object_new_collection(ctx, TYPE_LIST, to, 0);
    if (to == ENCODING_LINKEDLIST) {
        for (ListCursor at = list_end(list, LIST_HEAD); at.list != NULL;
             list_step(&at, LIST_TAIL)) {
            Digits digits;
            linked_insert(ctx, built->linked, NULL, list_text(&at, &digits));
        }
    } else if (object_count(list) > 0) {
        quick_adopt(ctx, built->quick, pack_copy(ctx, pack_bytes(object_pack(list))), false);
    }
    conversion_finish(ctx, list, built, verdict);
}

void list_expect(Context *ctx, Object *list, const Bytes *items, size_t count) {
    size_t bytes = 0;
    for (size_t i = 0; i < count && object_is_packed(list); i++) {
        bytes += items[i].length;
        if (links_when_large(ctx)) {
            convert_if_over(
                ctx, list,
                verdict_against(ctx, REASON_LENGTH, items[i].length, SETTING_LIST_VALUE));
        }
    }
    if (object_is_packed(list) && !links_when_large(ctx)) {
        convert_if_over(ctx, list, list_verdict(ctx, object_pack(list), bytes, count));
    }
}

/* Packs a quicklist of one node that is within the limit divided by `margin`. */
static void pack_if_small(Context *ctx, Object *list, size_t margin) {
    if (ctx->profile->lists != LISTS_PACKED_OR_QUICK || list->encoding != ENCODING_QUICKLIST ||
        list->quick->nodes != 1 || list->quick->head->is_plain) {
        return;
    }
    const Pack pack = quick_pack(list->quick, list->quick->head);
    const int64_t fill = ctx->settings.of[SETTING_LIST_FILL];
    const Fullness full =
        quick_fullness(fill, fill < 0 ? pack_bytes(pack).length : 0, pack_count(pack));
    const Verdict verdict = {margin > 1 ? REASON_SHRUNK : REASON_FITS, full.amount,
                             full.limit / margin, setting_name(ctx->profile, SETTING_LIST_FILL)};
    if (!verdict_is_over(verdict)) {
        conversion_begin(ctx, list, pack.format, verdict);
        conversion_finish(ctx, list, object_of_block(ctx, TYPE_LIST, pack.format, pack_bytes(pack)),
                          verdict);
    }
}

/* Waiting for half the limit keeps a list at the limit from converting on every push and pop. */
void list_settle(Context *ctx, Object *list) {
    pack_if_small(ctx, list, 2);
}

/* An older SORT makes a quicklist with the default fill and no compression, whatever the settings
 * are. */
Object *list_new_for_sort(Context *ctx, Verdict *verdict) {
    if (links_when_large(ctx)) {
        return list_new(ctx, verdict);
    }
    *verdict = (Verdict){REASON_FITS, 0, 0, ""};
    Object *const quick = object_new_collection(ctx, TYPE_LIST, ENCODING_QUICKLIST, 0);
    if (!ctx->profile->sorts_by_the_settings) {
        quick->quick->fill = setting_rule(SETTING_LIST_FILL)->initial;
        quick->quick->depth = 0;
    }
    return quick;
}

void list_finish_sort(Context *ctx, Object *list) {
    pack_if_small(ctx, list, 1);
}

void list_push(Context *ctx, Object *list, ListEnd end, Bytes item) {
    if (object_is_packed(list) && links_when_large(ctx)) {
        convert_if_over(ctx, list, list_verdict(ctx, object_pack(list), 0, 1));
    }
    if (list->encoding == ENCODING_LINKEDLIST) {
        linked_insert(ctx, list->linked, end == LIST_HEAD ? list->linked->head : NULL, item);
    } else if (list->encoding == ENCODING_QUICKLIST) {
        quick_push(ctx, list->quick, end == LIST_TAIL, item);
    } else {
        pack_insert(ctx, &list->pack, (end == LIST_HEAD ? pack_first : pack_end)(object_pack(list)),
                    &item, 1);
    }
}

void list_insert(Context *ctx, Object *list, ListCursor pivot, bool after, Bytes item) {
    if (pivot.link != NULL) {
        linked_insert(ctx, list->linked, after ? pivot.link->next : pivot.link, item);
    } else if (list->encoding == ENCODING_QUICKLIST) {
        quick_insert(ctx, list->quick, pivot.place, after, item);
    } else {
        const size_t offset = pivot.place.offset;
        pack_insert(ctx, &list->pack, after ? pack_next(object_pack(list), offset) : offset, &item,
                    1);
        if (links_when_large(ctx)) {
            convert_if_over(ctx, list, list_verdict(ctx, object_pack(list), 0, 0));
        }
    }
}

void list_replace(Context *ctx, Object *list, ListCursor at, Bytes item) {
    if (at.link != NULL) {
        sds_free(&ctx->memory, at.link->text);
        at.link->text = sds_new(&ctx->memory, item);
    } else if (at.place.node != NULL) {
        quick_replace(ctx, list->quick, at.place, item);
    } else {
        pack_replace(ctx, &list->pack, at.place.offset, item);
    }
}

ListCursor list_delete(Context *ctx, Object *list, ListCursor from, size_t count) {
    bool at_end = false;
    if (list->encoding == ENCODING_LINKEDLIST) {
        for (; count > 0 && from.link != NULL; count--) {
            LinkedNode *const node = from.link;
            from.link = node->next;
            linked_remove(ctx, list->linked, node);
        }
        at_end = from.link == NULL;
    } else if (list->encoding == ENCODING_QUICKLIST) {
        from.place = quick_delete(ctx, list->quick, from.place, count);
        at_end = from.place.node == NULL;
    } else {
        pack_delete(ctx, &list->pack, from.place.offset, count);
        at_end = from.place.offset == pack_end(object_pack(list));
    }
    return at_end ? (ListCursor){0} : from;
}

void list_point_at(Object *list, ListCursor at) {
    if (at.list != NULL && at.link != NULL) {
        list->linked->latest = at.link;
    } else if (at.list != NULL && at.place.node != NULL) {
        list->quick->latest = at.place.node;
    }
}
