/* Hash operations in both encodings, and the conversion between them. */
#include "types/hash.h"

#include "structures/listpackex.h"
#include "types/elements.h"
#include "types/field.h"

Object *hash_new(Context *ctx) {
    return object_new_collection(ctx, TYPE_HASH, ctx->profile->pack, 0);
}

void hash_report_choice(Context *ctx, const Object *hash) {
    object_report_choice(ctx, hash, verdict_against(ctx, REASON_FITS, 0, SETTING_HASH_ENTRIES));
}

/* The hash's timers stay at their address, since its database may have them filed. */
static HashTimers *take_timers(Context *ctx, Object *hash) {
    HashTimers *const timers = object_timers(hash);
    if (timers != NULL) {
        hash->timers = hash_timers_new(ctx);
        hash->timers->pack = timers->pack;
        timers->pack = NULL;
    }
    return timers;
}

void hash_make_table(Context *ctx, Object *hash, Verdict verdict) {
    conversion_begin(ctx, hash, ENCODING_HASHTABLE, verdict);
    Object *const built = object_new_collection(ctx, TYPE_HASH, ENCODING_HASHTABLE, 0);
    built->fields->timers = take_timers(ctx, hash);
    if (ctx->profile->presizes_hashes) {
        table_resize(ctx, built->table, object_count(hash));
    }
    for (Elements each = {.object = hash}; elements_next(&each);) {
        const TableEntry field = field_new(ctx, each.name, each.value);
        TableEntry *const entry = table_add(ctx, built->table, field.key, field.value);
        if (each.deadline_ms != NO_DEADLINE) {
            hash_timers_set(ctx, built->fields->timers, entry, each.deadline_ms);
        }
    }
    conversion_finish(ctx, hash, built, verdict);
}

/* Returns whether it converted. */
static bool convert_if_over(Context *ctx, Object *hash, EncodingReason reason, size_t amount,
                            Setting setting) {
    const Verdict verdict = verdict_against(ctx, reason, amount, setting);
    const bool converts = object_is_packed(hash) && verdict_is_over(verdict);
    if (converts) {
        hash_make_table(ctx, hash, verdict);
    }
    return converts;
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

void hash_find(Context *ctx, Object *hash, Bytes field, HashField *found) {
    found->value = bytes_of("");
    found->deadline_ms = NO_DEADLINE;
    if (hash->encoding == ENCODING_HASHTABLE) {
        const TableEntry *const entry = table_find(ctx, hash->table, field);
        found->found = entry != NULL;
        if (found->found) {
            found->value = sds_bytes(entry->value.text);
            found->deadline_ms = field_deadline(entry);
        }
        return;
    }
    const Pack pack = object_pack(hash);
    const size_t offset = pack_find(ctx, pack, field, object_stride(hash));
    found->found = offset != pack_end(pack);
    if (found->found) {
        found->value = pack_text(pack, pack_next(pack, offset), &found->digits);
    }
    if (found->found && hash->encoding == ENCODING_LISTPACKEX) {
        found->deadline_ms = listpackex_deadline(pack.block, offset);
    }
}

static bool set_in_table(Context *ctx, FieldTable *fields, const Bytes *pair, bool keeps_deadline) {
    Table *const table = &fields->table;
    TableEntry *const found =
        ctx->profile->finds_before_add ? table_find(ctx, table, pair[0]) : NULL;
    const TablePlace place =
        found != NULL ? (TablePlace){.entry = found} : table_prepare(ctx, table, pair[0]);
    if (place.entry == NULL) {
        const TableEntry made = field_new(ctx, pair[0], pair[1]);
        table_put(ctx, table, place, made.key, made.value);
        return true;
    }
    if (!keeps_deadline && field_timer(place.entry) != NULL) {
        hash_timers_stop(ctx, fields->timers, place.entry);
        field_fit_timer(ctx, place.entry, false);
    }
    field_set_value(ctx, place.entry, pair[1]);
    return false;
}

static Packed **block_of(Object *hash) {
    return hash->encoding == ENCODING_LISTPACKEX ? &hash->timers->pack : &hash->pack;
}

static bool set_in_block(Context *ctx, Object *hash, const Bytes *pair, bool keeps_deadline) {
    Packed **const block = block_of(hash);
    const size_t offset = pack_find(ctx, object_pack(hash), pair[0], object_stride(hash));
    if (offset == pack_end(object_pack(hash))) {
        const Bytes entries[] = {pair[0], pair[1], bytes_of("0")};
        pack_insert(ctx, block, offset, entries, object_stride(hash));
        return true;
    }
    pack_replace(ctx, block, pack_next(object_pack(hash), offset), pair[1]);
    if (!keeps_deadline && hash->encoding == ENCODING_LISTPACKEX &&
        listpackex_deadline(*block, offset) != NO_DEADLINE) {
        listpackex_move(ctx, block, offset, NO_DEADLINE);
    }
    return false;
}

static bool store(Context *ctx, Object *hash, Bytes field, Bytes value, bool keeps_deadline) {
    const Bytes pair[] = {field, value};
    if (ctx->profile->checks_each_field) {
        convert_if_long(ctx, hash, pair, 2);
    }
    if (hash->encoding == ENCODING_HASHTABLE) {
        return set_in_table(ctx, hash->fields, pair, keeps_deadline);
    }
    const bool is_new = set_in_block(ctx, hash, pair, keeps_deadline);
    convert_if_over(ctx, hash, REASON_ENTRIES, object_count(hash), SETTING_HASH_ENTRIES);
    return is_new;
}

bool hash_set(Context *ctx, Object *hash, Bytes field, Bytes value) {
    return store(ctx, hash, field, value, false);
}

bool hash_update(Context *ctx, Object *hash, Bytes field, Bytes value) {
    return store(ctx, hash, field, value, true);
}

bool hash_delete(Context *ctx, Object *hash, Bytes field) {
    if (object_is_packed(hash)) {
        return pack_remove(ctx, block_of(hash), field, object_stride(hash));
    }
    return object_remove_entry(ctx, hash, field);
}
