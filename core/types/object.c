/* Making, freeing and converting objects. */
#include "types/object.h"

#include "types/field.h"
#include "types/memory_usage.h"

#include <string.h>

Verdict verdict_against(const Context *ctx, EncodingReason reason, size_t amount, Setting setting) {
    return (Verdict){reason, amount, context_limit(ctx, setting),
                     setting_name(ctx->profile, setting)};
}

static void table_start(Context *ctx, Table *table, DictRole role, size_t room) {
    *table = table_new(role);
    if (room > 0) {
        table_resize(ctx, table, room);
    }
}

static size_t sorted_set_bytes(const Context *ctx) {
    return ctx->profile->sizes.sorted_set + ctx->profile->sizes.table;
}

Object *object_new(Context *ctx, ValueType type, Encoding encoding, size_t embedded) {
    Object *const object = pool_alloc_as(&ctx->memory, sizeof *object + embedded,
                                         ctx->profile->sizes.object + embedded);
    object->type = type;
    object->encoding = encoding;
    return object;
}

Object *object_new_collection(Context *ctx, ValueType type, Encoding encoding, size_t room) {
    Object *const object = object_new(ctx, type, encoding, 0);
    if (encoding == ENCODING_LISTPACKEX) {
        object->timers = hash_timers_new(ctx);
        object->timers->pack = pack_new(ctx);
    } else if (object_is_packed(object)) {
        object->pack = pack_new(ctx);
    } else if (encoding == ENCODING_LINKEDLIST) {
        object->linked =
            pool_alloc_as(&ctx->memory, sizeof *object->linked, ctx->profile->sizes.linked_list);
    } else if (encoding == ENCODING_QUICKLIST) {
        object->quick =
            pool_alloc_as(&ctx->memory, sizeof *object->quick, ctx->profile->sizes.quicklist);
        quick_init(ctx, object->quick);
    } else if (encoding == ENCODING_INTSET) {
        object->ints = intset_new(ctx);
    } else if (encoding == ENCODING_HASHTABLE) {
        object->fields =
            pool_alloc_as(&ctx->memory, sizeof *object->fields, ctx->profile->sizes.table);
        table_start(ctx, object->table, type == TYPE_HASH ? DICT_HASH : DICT_SET, room);
    } else {
        object->sorted = pool_alloc_as(&ctx->memory, sizeof *object->sorted, sorted_set_bytes(ctx));
        skiplist_init(ctx, &object->sorted->list);
        table_start(ctx, &object->sorted->table, DICT_ZSET, room);
    }
    return object;
}

Bytes object_block(const Object *object) {
    return object->encoding == ENCODING_INTSET ? intset_bytes(object->ints)
                                               : pack_bytes(object_pack(object));
}

Object *object_of_block(Context *ctx, ValueType type, Encoding encoding, Bytes block) {
    Object *const object = object_new(ctx, type, encoding, 0);
    if (encoding == ENCODING_INTSET) {
        object->ints = memcpy(pool_alloc(&ctx->memory, block.length), block.data, block.length);
    } else if (encoding == ENCODING_LISTPACKEX) {
        object->timers = hash_timers_new(ctx);
        object->timers->pack = pack_copy(ctx, block);
    } else {
        object->pack = pack_copy(ctx, block);
    }
    return object;
}

static void release_member(Context *ctx, const TableEntry *entry) {
    sds_free(&ctx->memory, entry->key);
}

static TableRelease *release_of(const Object *object) {
    return object->type == TYPE_HASH ? field_free : release_member;
}

/* An object that holds its key may have to let go of its text, so keystep keeps that apart. */
static size_t embedded_bytes(const Context *ctx, const Object *object) {
    return object->encoding == ENCODING_EMBSTR && ctx->profile->key_home == KEY_IN_ENTRY
               ? sds_block_size(object->text)
               : 0;
}

static void free_contents(Context *ctx, const Object *object) {
    switch (object->encoding) {
    case ENCODING_INT:
        break;
    case ENCODING_EMBSTR:
    case ENCODING_RAW:
        if (embedded_bytes(ctx, object) == 0) {
            sds_free(&ctx->memory, object->text);
        }
        break;
    case ENCODING_ZIPLIST:
    case ENCODING_LISTPACK:
        pack_free(ctx, object->pack);
        break;
    case ENCODING_LISTPACKEX:
        hash_timers_free(ctx, object->timers);
        break;
    case ENCODING_LINKEDLIST:
        linked_clear(ctx, object->linked);
        pool_free_as(&ctx->memory, object->linked, sizeof *object->linked,
                     ctx->profile->sizes.linked_list);
        break;
    case ENCODING_QUICKLIST:
        quick_clear(ctx, object->quick);
        pool_free_as(&ctx->memory, object->quick, sizeof *object->quick,
                     ctx->profile->sizes.quicklist);
        break;
    case ENCODING_INTSET:
        intset_free(ctx, object->ints);
        break;
    case ENCODING_HASHTABLE:
        table_clear(ctx, object->table, release_of(object));
        hash_timers_free(ctx, object->fields->timers);
        pool_free_as(&ctx->memory, object->fields, sizeof *object->fields,
                     ctx->profile->sizes.table);
        break;
    case ENCODING_SKIPLIST:
        table_clear(ctx, &object->sorted->table, NULL);
        skiplist_clear(ctx, &object->sorted->list);
        pool_free_as(&ctx->memory, object->sorted, sizeof *object->sorted, sorted_set_bytes(ctx));
        break;
    }
}

void object_free(Context *ctx, Object *object) {
    if (object->is_shared) {
        return;
    }
    const size_t embedded = embedded_bytes(ctx, object);
    free_contents(ctx, object);
    pool_free_as(&ctx->memory, object, sizeof *object + embedded,
                 ctx->profile->sizes.object + embedded);
}

size_t object_count(const Object *object) {
    if (object_is_packed(object)) {
        return pack_count(object_pack(object)) / object_stride(object);
    }
    if (object->type == TYPE_LIST) {
        return object->encoding == ENCODING_QUICKLIST ? object->quick->length
                                                      : object->linked->length;
    }
    if (object->encoding == ENCODING_INTSET) {
        return intset_count(object->ints);
    }
    return object->type == TYPE_STRING ? 1 : table_count(object_table(object));
}

const Table *object_table(const Object *object) {
    if (object->encoding == ENCODING_SKIPLIST) {
        return &object->sorted->table;
    }
    return object->encoding == ENCODING_HASHTABLE ? object->table : NULL;
}

bool object_remove_entry(Context *ctx, Object *object, Bytes name) {
    TableEntry removed;
    if (!table_remove(ctx, object->table, name, &removed)) {
        return false;
    }
    if (object_timers(object) != NULL) {
        hash_timers_stop(ctx, object_timers(object), &removed);
    }
    release_of(object)(ctx, &removed);
    table_shrink_if_sparse(ctx, object->table);
    return true;
}

static Table *table_to_shrink_once(const Context *ctx, Object *object) {
    if (!ctx->profile->shrinks_after_removals || object == NULL || object_table(object) == NULL) {
        return NULL;
    }
    return object->type == TYPE_ZSET ? &object->sorted->table : object->table;
}

void object_start_removing(const Context *ctx, Object *object) {
    Table *const table = table_to_shrink_once(ctx, object);
    if (table != NULL) {
        table_keep_size(table, true);
    }
}

void object_end_removing(Context *ctx, Object *object) {
    Table *const table = table_to_shrink_once(ctx, object);
    if (table != NULL) {
        table_keep_size(table, false);
        table_shrink_if_sparse(ctx, table);
    }
}

/* Redis: tryObjectEncoding and each type's constructor. */
void object_report_choice(Context *ctx, const Object *object, Verdict verdict) {
    EMIT(ctx->events, encoding_choose, .key = ctx->key, .type = object->type,
         .encoding = object->encoding, .reason = verdict.reason, .amount = verdict.amount,
         .limit = verdict.limit, .setting = bytes_of(verdict.setting), .value = object);
}

/* Redis: hashTypeTryConversion and its like for each type. */
void conversion_begin(Context *ctx, const Object *object, Encoding to, Verdict verdict) {
    EMIT(ctx->events, encoding_limit, .key = ctx->key, .from = object->encoding, .to = to,
         .reason = verdict.reason, .amount = verdict.amount, .limit = verdict.limit,
         .setting = bytes_of(verdict.setting), .value = object);
}

/* Redis: hashTypeConvert and its like for each type. */
void conversion_report(Context *ctx, const Object *before, const Object *after, Verdict verdict) {
    EMIT(ctx->events, encoding_convert, .key = ctx->key, .from = before->encoding,
         .to = after->encoding, .reason = verdict.reason, .amount = verdict.amount,
         .limit = verdict.limit, .setting = bytes_of(verdict.setting),
         .bytes_before = memory_taken(ctx->profile, before, ALL_SAMPLES),
         .bytes_after = memory_taken(ctx->profile, after, ALL_SAMPLES), .before = before,
         .after = after);
}

void conversion_finish(Context *ctx, Object *object, Object *built, Verdict verdict) {
    const Object before = *object;
    object->encoding = built->encoding;
    object->integer = built->integer; /* as wide as any of the pointers */
    pool_free_as(&ctx->memory, built, sizeof *built, ctx->profile->sizes.object);
    clock_spend(&ctx->clock, COST_ENTRY_MOVED, object_count(object));
    conversion_report(ctx, &before, object, verdict);
    free_contents(ctx, &before);
}
