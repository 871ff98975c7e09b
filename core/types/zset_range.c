/* A packed block is walked from its start. A skiplist is searched, and then walked along level 1.
 */
#include "types/zset_range.h"

ZsetCursor zset_last(const Object *zset) {
    const Skiplist *const list = &zset->sorted->list;
    return (ZsetCursor){.zset = zset, .rank = list->length, .node = list->tail};
}

bool zset_next(ZsetCursor *cursor) {
    const Object *const zset = cursor->zset;
    if (zset->encoding == ENCODING_SKIPLIST) {
        if (cursor->rank == zset->sorted->list.length) {
            return false;
        }
        cursor->node =
            (cursor->rank == 0 ? zset->sorted->list.head : cursor->node)->levels[0].forward;
    } else {
        const size_t next =
            cursor->rank == 0
                ? pack_first(object_pack(zset))
                : pack_next(object_pack(zset), pack_next(object_pack(zset), cursor->offset));
        if (!pack_has_from(object_pack(zset), next, 2)) {
            return false;
        }
        cursor->offset = next;
    }
    cursor->rank++;
    return true;
}

bool zset_previous(ZsetCursor *cursor) {
    const Object *const zset = cursor->zset;
    if (cursor->rank <= 1) {
        return false;
    }
    if (zset->encoding == ENCODING_SKIPLIST) {
        cursor->node = cursor->node->backward;
    } else {
        cursor->offset =
            pack_previous(object_pack(zset), pack_previous(object_pack(zset), cursor->offset));
    }
    cursor->rank--;
    return true;
}

Bytes zset_member(const ZsetCursor *cursor, Digits *digits) {
    if (cursor->zset->encoding == ENCODING_SKIPLIST) {
        return sds_bytes(cursor->node->member);
    }
    return pack_text(object_pack(cursor->zset), cursor->offset, digits);
}

double zset_score(const ZsetCursor *cursor) {
    if (cursor->zset->encoding == ENCODING_SKIPLIST) {
        return cursor->node->score;
    }
    const Pack pack = object_pack(cursor->zset);
    Digits digits;
    const Bytes text = pack_text(pack, pack_next(pack, cursor->offset), &digits);
    int64_t whole = 0;
    if (integer_parse(text, &whole)) {
        return (double)whole;
    }
    double score = 0;
    score_bound_parse(text, &score);
    return score;
}

bool zset_passed_by(const ZsetCursor *cursor, const Bound *bound) {
    Digits digits;
    return bound_passes(bound, zset_score(cursor), zset_member(cursor, &digits), cursor->rank);
}

/* The caller has come by the member already, so finding its node again is no step. */
static ZsetCursor rank_from_node(Context *ctx, const Object *zset, Bytes member) {
    const SortedSet *const sorted = zset->sorted;
    const SkiplistNode *const node =
        skiplist_node_of(table_peek(ctx, &sorted->table, member).entry->key);
    return (ZsetCursor){
        .zset = zset, .rank = skiplist_rank_of(ctx, &sorted->list, node), .node = node};
}

ZsetCursor zset_seek(Context *ctx, const Object *zset, SearchGoal goal, Bound bound) {
    if (zset->encoding == ENCODING_SKIPLIST && goal == GOAL_RANK && ctx->profile->embeds_elements) {
        return rank_from_node(ctx, zset, bound.member);
    }
    ZsetCursor cursor = {.zset = zset};
    if (zset->encoding == ENCODING_SKIPLIST) {
        cursor.node = skiplist_seek(ctx, &zset->sorted->list, goal, bound, &cursor.rank);
        return cursor;
    }
    for (ZsetCursor ahead = cursor; zset_next(&ahead) && zset_passed_by(&ahead, &bound);) {
        cursor = ahead;
    }
    clock_spend(&ctx->clock, COST_ELEMENT_VISITED, cursor.rank);
    return cursor;
}

static void drop_from_dict(Context *ctx, void *table, Bytes member) {
    TableEntry removed;
    table_remove(ctx, table, member, &removed);
}

size_t zset_remove_range(Context *ctx, Object *zset, ZsetRange range) {
    size_t count = 0;
    if (zset->encoding == ENCODING_SKIPLIST) {
        SortedSet *const sorted = zset->sorted;
        count = skiplist_remove_range(ctx, &sorted->list, range.start, range.end, drop_from_dict,
                                      &sorted->table);
        table_shrink_if_sparse(ctx, &sorted->table);
        return count;
    }
    ZsetCursor cursor = zset_seek(ctx, zset, GOAL_RANGE, range.start);
    size_t first = 0;
    while (zset_next(&cursor) && zset_passed_by(&cursor, &range.end)) {
        first = count++ == 0 ? cursor.offset : first;
    }
    if (count > 0) {
        (range.start.kind == BY_RANK ? pack_delete : pack_delete_each)(ctx, &zset->pack, first,
                                                                       2 * count);
    }
    return count;
}
