/* Changing a sorted set in both encodings, and the conversion between them. */
#include "types/zset.h"

#include "types/zset_range.h"

Object *zset_new(Context *ctx, Bytes first, size_t count, Verdict *verdict) {
    return zset_new_sized(ctx, first.length, ctx->profile->size_hints ? count : 1, verdict);
}

Object *zset_new_sized(Context *ctx, size_t length, size_t expected, Verdict *verdict) {
    *verdict = verdict_against(ctx, REASON_BATCH, expected, SETTING_ZSET_ENTRIES);
    if (!verdict_is_over(*verdict)) {
        *verdict = verdict_against(ctx, REASON_LENGTH, length, SETTING_ZSET_VALUE);
    }
    if (verdict_is_over(*verdict)) {
        return object_new_collection(ctx, TYPE_ZSET, ENCODING_SKIPLIST, expected);
    }
    *verdict = verdict_against(ctx, REASON_FITS, expected, SETTING_ZSET_ENTRIES);
    return object_new_collection(ctx, TYPE_ZSET, ENCODING_LISTPACK, 0);
}

static void insert_linked(Context *ctx, SortedSet *sorted, Bytes member, double score) {
    Sds *const shared = sds_new(&ctx->memory, member); /* stored once, pointed at twice */
    skiplist_insert(ctx, &sorted->list, score, shared);
    dict_add(ctx, &sorted->dict, shared, (DictValue){.score = score});
}

static void insert_packed(Context *ctx, Object *zset, Bytes member, double score) {
    const Bound bound = {.kind = BY_SCORE_AND_MEMBER, .score = score, .member = member};
    ZsetCursor cursor = zset_seek(ctx, zset, GOAL_INSERT, bound);
    const size_t offset = zset_next(&cursor) ? cursor.offset : listpack_end(zset->pack);
    Digits digits; /* a whole score prints as an integer, and so is packed as one; -0 as 0 */
    const Bytes pair[] = {member, score_text(score == 0 ? 0 : score, &digits)};
    listpack_insert(ctx, &zset->pack, offset, pair, 2);
}

static void convert_if_over(Context *ctx, Object *zset, size_t room, Verdict verdict) {
    if (zset->encoding != ENCODING_LISTPACK || !verdict_is_over(verdict)) {
        return;
    }
    conversion_begin(ctx, zset, ENCODING_SKIPLIST, verdict);
    Object *const built = object_new_collection(ctx, TYPE_ZSET, ENCODING_SKIPLIST, room);
    for (ZsetCursor each = {.zset = zset}; zset_next(&each);) {
        Digits digits;
        insert_linked(ctx, built->sorted, zset_member(&each, &digits), zset_score(&each));
    }
    conversion_finish(ctx, zset, built, verdict);
}

void zset_expect(Context *ctx, Object *zset, size_t count) {
    if (ctx->profile->size_hints) {
        convert_if_over(ctx, zset, count,
                        verdict_against(ctx, REASON_BATCH, count, SETTING_ZSET_ENTRIES));
    }
}

ZsetPlace zset_find(Context *ctx, Object *zset, Bytes member) {
    if (zset->encoding == ENCODING_SKIPLIST) {
        DictEntry *const entry = dict_find(ctx, &zset->sorted->dict, member);
        return (ZsetPlace){entry != NULL, entry == NULL ? 0 : entry->value.score, 0, entry};
    }
    const ZsetCursor at = {.zset = zset, .offset = listpack_find(ctx, zset->pack, member, 2)};
    const bool found = at.offset != listpack_end(zset->pack);
    return (ZsetPlace){found, found ? zset_score(&at) : 0, at.offset, NULL};
}

void zset_insert(Context *ctx, Object *zset, Bytes member, double score) {
    const size_t count = object_count(zset) + 1;
    convert_if_over(ctx, zset, count,
                    verdict_against(ctx, REASON_ENTRIES, count, SETTING_ZSET_ENTRIES));
    convert_if_over(ctx, zset, count,
                    verdict_against(ctx, REASON_LENGTH, member.length, SETTING_ZSET_VALUE));
    if (zset->encoding == ENCODING_LISTPACK) {
        insert_packed(ctx, zset, member, score);
    } else {
        insert_linked(ctx, zset->sorted, member, score);
    }
}

void zset_rescore(Context *ctx, Object *zset, ZsetPlace place, Bytes member, double score) {
    if (zset->encoding == ENCODING_LISTPACK) {
        listpack_delete(ctx, &zset->pack, place.offset, 2);
        insert_packed(ctx, zset, member, score);
    } else {
        skiplist_rescore(ctx, &zset->sorted->list, place.score, member, score);
        place.entry->value.score = score;
    }
}

bool zset_remove(Context *ctx, Object *zset, Bytes member) {
    if (zset->encoding == ENCODING_LISTPACK) {
        return listpack_remove(ctx, &zset->pack, member, 2);
    }
    /* The skiplist can only be searched by score, and the dict is what knows the score. */
    DictEntry removed;
    if (!dict_remove(ctx, &zset->sorted->dict, member, &removed)) {
        return false;
    }
    sds_free(&ctx->memory, skiplist_remove(ctx, &zset->sorted->list, removed.value.score, member));
    dict_shrink_if_sparse(ctx, &zset->sorted->dict);
    return true;
}
