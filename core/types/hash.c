/* Hash operations in both encodings, and the conversion between them. */
#include "types/hash.h"

#include "types/elements.h"
#include "types/field.h"

Object *hash_new(Context *ctx) {
    return object_new_collection(ctx, TYPE_HASH, ctx->profile->pack, 0);
}

void hash_report_choice(Context *ctx, const Object *hash) {
    object_report_choice(ctx, hash, verdict_against(ctx, REASON_FITS, 0, SETTING_HASH_ENTRIES));
}

/* Returns whether it converted. */
static bool convert_if_over(Context *ctx, Object *hash, EncodingReason reason, size_t amount,
                            Setting setting) {
    const Verdict verdict = verdict_against(ctx, reason, amount, setting);
    if (!object_is_packed(hash) || !verdict_is_over(verdict)) {
        return false;
    }
    conversion_begin(ctx, hash, ENCODING_HASHTABLE, verdict);
    Object *const built = object_new_collection(ctx, TYPE_HASH, ENCODING_HASHTABLE, 0);
    if (ctx->profile->presizes_hashes) {
        table_resize(ctx, built->table, object_count(hash));
    }
    for (Elements each = {.object = hash}; elements_next(&each);) {
        const TableEntry field = field_new(ctx, each.name, each.value);
        table_add(ctx, built->table, field.key, field.value);
    }
    conversion_finish(ctx, hash, built, verdict);
    return true;
}

static void convert_if_long(Context *ctx, Object *hash, const Bytes *strings, size_t count) {
    for (size_t i = 0; i < count && object_is_packed(hash); i++) {
        convert_if_over(ctx, hash, REASON_LENGTH, strings[i].length, SETTING_HASH_VALUE);
    }
}

void hash_expect(Context *ctx, Object *hash, const Bytes *strings, size_t count) {
    if (ctx->profile->size_hints &&
        convert_if_over(ctx, hash, REASON_BATCH, count / 2, SETTING_HASH_ENTRIES)) {
        table_resize(ctx, hash->table, count / 2);
    }
    convert_if_long(ctx, hash, strings, count);
}

bool hash_get(Context *ctx, Object *hash, Bytes field, Bytes *value, Digits *digits) {
    if (hash->encoding == ENCODING_HASHTABLE) {
        const TableEntry *const entry = table_find(ctx, hash->table, field);
        if (entry != NULL) {
            *value = sds_bytes(entry->value.text);
        }
        return entry != NULL;
    }
    const size_t offset = pack_find(ctx, object_pack(hash), field, 2);
    if (offset == pack_end(object_pack(hash))) {
        return false;
    }
    *value = pack_text(object_pack(hash), pack_next(object_pack(hash), offset), digits);
    return true;
}

static bool set_in_table(Context *ctx, Table *table, Bytes field, Bytes value) {
    TableEntry *const found = ctx->profile->finds_before_add ? table_find(ctx, table, field) : NULL;
    const TablePlace place =
        found != NULL ? (TablePlace){.entry = found} : table_prepare(ctx, table, field);
    if (place.entry == NULL) {
        const TableEntry made = field_new(ctx, field, value);
        table_put(ctx, table, place, made.key, made.value);
        return true;
    }
    field_set_value(ctx, place.entry, value);
    return false;
}

bool hash_set(Context *ctx, Object *hash, Bytes field, Bytes value) {
    const Bytes pair[] = {field, value};
    if (ctx->profile->checks_each_field) {
        convert_if_long(ctx, hash, pair, 2);
    }
    if (hash->encoding == ENCODING_HASHTABLE) {
        return set_in_table(ctx, hash->table, field, value);
    }
    const size_t offset = pack_find(ctx, object_pack(hash), field, 2);
    const bool is_new = offset == pack_end(object_pack(hash));
    if (is_new) {
        pack_insert(ctx, &hash->pack, offset, pair, 2);
    } else {
        pack_replace(ctx, &hash->pack, pack_next(object_pack(hash), offset), value);
    }
    convert_if_over(ctx, hash, REASON_ENTRIES, object_count(hash), SETTING_HASH_ENTRIES);
    return is_new;
}

bool hash_delete(Context *ctx, Object *hash, Bytes field) {
    if (object_is_packed(hash)) {
        return pack_remove(ctx, &hash->pack, field, 2);
    }
    return object_remove_entry(ctx, hash, field);
}
