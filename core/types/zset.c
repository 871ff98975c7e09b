/* Changing a sorted set in both encodings, and the conversion between them. */
#include "types/zset.h"

#include "types/zset_range.h"

#include <math.h>

/* Only the versions that take size hints make a table ahead of its members. */
static size_t room_for(const Context *ctx, size_t members) {
    return ctx->profile->size_hints ? members : 0;
}

Object *zset_new(Context *ctx, Bytes first, size_t count, Verdict *verdict) {
    return zset_new_sized(ctx, first.length, ctx->profile->size_hints ? count : 1, verdict);
}

Object *zset_new_sized(Context *ctx, size_t length, size_t expected, Verdict *verdict) {
    *verdict = verdict_against(ctx, REASON_BATCH, expected, SETTING_ZSET_ENTRIES);
    if (!verdict_is_over(*verdict)) {
        *verdict = verdict_against(ctx, REASON_LENGTH, length, SETTING_ZSET_VALUE);
    }
    if (verdict_is_over(*verdict)) {
        return object_new_collection(ctx, TYPE_ZSET, ENCODING_SKIPLIST, room_for(ctx, expected));
    }
    *verdict = verdict_against(ctx, REASON_FITS, expected, SETTING_ZSET_ENTRIES);
    return object_new_collection(ctx, TYPE_ZSET, ctx->profile->pack, 0);
}

static void insert_linked(Context *ctx, SortedSet *sorted, Bytes member, double score) {
    /* It is stored once, and pointed at twice. */
    Sds *const shared = skiplist_insert(ctx, &sorted->list, score, member);
    table_add(ctx, &sorted->table, shared, (TableValue){.score = score});
}

/* A whole score is written as an integer, and so is packed as one. A listpack drops the sign of -0.
 */
Bytes zset_packed_score(const Profile *profile, double score, Digits *digits) {
    if (profile->pack == ENCODING_LISTPACK && fabs(score) <= 0x1p62 && score == trunc(score)) {
        return integer_text((int64_t)score, digits);
    }
    return (profile->shortest_scores ? score_text : score_text_in_full)(score, digits);
}

static void insert_packed(Context *ctx, Object *zset, Bytes member, double score) {
    const Bound bound = {.kind = BY_SCORE_AND_MEMBER, .score = score, .member = member};
    ZsetCursor cursor = zset_seek(ctx, zset, GOAL_INSERT, bound);
    const size_t offset = zset_next(&cursor) ? cursor.offset : pack_end(object_pack(zset));
    Digits digits;
    const Bytes pair[] = {member, zset_packed_score(ctx->profile, score, &digits)};
    pack_insert(ctx, &zset->pack, offset, pair, 2);
}

static void convert_if_over(Context *ctx, Object *zset, size_t room, Verdict verdict) {
    if (!object_is_packed(zset) || !verdict_is_over(verdict)) {
        return;
    }
    conversion_begin(ctx, zset, ENCODING_SKIPLIST, verdict);
    Object *const built =
        object_new_collection(ctx, TYPE_ZSET, ENCODING_SKIPLIST, room_for(ctx, room));
    for (ZsetCursor each = {.zset = zset}; zset_next(&each);) {
        Digits digits;
        insert_linked(ctx, built->sorted, zset_member(&each, &digits), zset_score(&each));
    }
    conversion_finish(ctx, zset, built, verdict);
}

void zset_expect(Context *ctx, Object *zset, size_t count, size_t longest) {
    if (ctx->profile->size_hints) {
        convert_if_over(ctx, zset, count,
                        verdict_against(ctx, REASON_BATCH, count, SETTING_ZSET_ENTRIES));
        convert_if_over(ctx, zset, count,
                        verdict_against(ctx, REASON_LENGTH, longest, SETTING_ZSET_VALUE));
    }
}

ZsetPlace zset_find(Context *ctx, Object *zset, Bytes member) {
    if (zset->encoding == ENCODING_SKIPLIST) {
        TableEntry *const entry = table_find(ctx, &zset->sorted->table, member);
        return (ZsetPlace){entry != NULL, entry == NULL ? 0 : entry->value.score, 0, entry};
    }
    const ZsetCursor at = {.zset = zset, .offset = pack_find(ctx, object_pack(zset), member, 2)};
    const bool found = at.offset != pack_end(object_pack(zset));
    return (ZsetPlace){found, found ? zset_score(&at) : 0, at.offset, NULL};
}

void zset_insert(Context *ctx, Object *zset, Bytes member, double score) {
    const size_t count = object_count(zset) + 1;
    convert_if_over(ctx, zset, count,
                    verdict_against(ctx, REASON_ENTRIES, count, SETTING_ZSET_ENTRIES));
    convert_if_over(ctx, zset, count,
                    verdict_against(ctx, REASON_LENGTH, member.length, SETTING_ZSET_VALUE));
    if (object_is_packed(zset)) {
        insert_packed(ctx, zset, member, score);
    } else {
        insert_linked(ctx, zset->sorted, member, score);
    }
}

void zset_rescore(Context *ctx, Object *zset, ZsetPlace place, Bytes member, double score) {
    if (object_is_packed(zset)) {
        pack_delete_each(ctx, &zset->pack, place.offset, 2);
        insert_packed(ctx, zset, member, score);
    } else {
        skiplist_rescore(ctx, &zset->sorted->list, place.score, member, score);
        place.entry->value.score = score;
    }
}

bool zset_remove(Context *ctx, Object *zset, Bytes member) {
    if (object_is_packed(zset)) {
        return pack_remove(ctx, &zset->pack, member, 2);
    }
    /* The skiplist can only be searched by score, and the dict is what knows the score. */
    TableEntry removed;
    if (!table_remove(ctx, &zset->sorted->table, member, &removed)) {
        return false;
    }
    skiplist_remove(ctx, &zset->sorted->list, removed.value.score, member);
    table_shrink_if_sparse(ctx, &zset->sorted->table);
    return true;
}

void zset_make_skiplist(Context *ctx, Object *zset) {
    const size_t count = object_count(zset);
    convert_if_over(ctx, zset, count, (Verdict){REASON_SORTED, count, 0, ""});
}
