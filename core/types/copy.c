/* A block holds no pointers, so it is copied whole. A table is built again. */
#include "types/copy.h"

#include "types/field_deadlines.h"
#include "types/hash.h"
#include "types/list.h"
#include "types/members.h"
#include "types/set.h"
#include "types/string_value.h"
#include "types/zset.h"

static Object *copy_list(Context *ctx, const Object *list) {
    Object *const copy = object_new_collection(ctx, TYPE_LIST, list->encoding, 0);
    if (list->encoding == ENCODING_LINKEDLIST) {
        for (const LinkedNode *node = list->linked->head; node != NULL; node = node->next) {
            linked_insert(ctx, copy->linked, NULL, sds_bytes(node->text));
        }
        return copy;
    }
    copy->quick->fill = list->quick->fill;
    copy->quick->depth = list->quick->depth;
    for (const QuickNode *node = list->quick->head; node != NULL; node = node->next) {
        quick_adopt(ctx, copy->quick, pack_copy(ctx, pack_bytes(quick_pack(list->quick, node))),
                    node->is_plain);
    }
    return copy;
}

static Object *copy_string(Context *ctx, const Object *string) {
    if (string->encoding == ENCODING_INT) {
        return string_new_own_integer(ctx, string->integer);
    }
    return (string->encoding == ENCODING_RAW ? string_new_raw
                                             : string_new_text)(ctx, sds_bytes(string->text));
}

/* Highest first, so that each member goes in at the head, with no search. */
static void copy_ranked(Context *ctx, Object *copy, const Object *zset) {
    ZsetCursor at = zset_last(zset);
    do {
        Digits digits;
        zset_insert(ctx, copy, zset_member(&at, &digits), zset_score(&at));
    } while (zset_previous(&at));
}

static Object *copy_contents(Context *ctx, const Object *original) {
    if (original->type == TYPE_STRING) {
        return copy_string(ctx, original);
    }
    if (original->type == TYPE_LIST && !object_is_packed(original)) {
        return copy_list(ctx, original);
    }
    if (object_table(original) == NULL) {
        return object_of_block(ctx, original->type, original->encoding, object_block(original));
    }
    const size_t count = object_count(original);
    Object *const copy = object_new_collection(ctx, original->type, original->encoding, count);
    clock_spend(&ctx->clock, COST_ENTRY_MOVED, count);
    if (original->type == TYPE_ZSET) {
        copy_ranked(ctx, copy, original);
        return copy;
    }
    for (Elements each = {.object = original}; elements_next(&each);) {
        if (original->type == TYPE_HASH) {
            hash_set(ctx, copy, each.name, each.value);
        } else {
            set_add(ctx, copy, each.name);
        }
        if (each.deadline_ms != NO_DEADLINE) {
            hash_set_deadline(ctx, copy, each.name, each.deadline_ms);
        }
    }
    return copy;
}

Object *object_copy(Context *ctx, const Object *original) {
    Object *const copy = copy_contents(ctx, original);
    if (object_timers(copy) != NULL) { /* it will be filed where the original is */
        object_timers(copy)->filed.deadline_ms = object_timers(original)->filed.deadline_ms;
    }
    return copy;
}
