/* The packed size is not estimated: the value is really packed, on the side. */
#include "origin/packing.h"

#include "structures/listpackex.h"
#include "types/field_deadlines.h"
#include "types/keyed.h"
#include "types/members.h"
#include "types/memory_usage.h"
#include "types/string_value.h"
#include "types/zset.h"

enum {
    NEAR_FACTOR = 2
};

typedef struct {
    Setting entries, value;
} Limits;

typedef struct {
    size_t longest;
    bool is_integers;
    int64_t least, most;
} Contents;

static Contents contents_of(const Object *value) {
    Contents contents = {.is_integers = value->type == TYPE_SET};
    for (Members each = {.object = value}; members_next(&each);) {
        const size_t length = value->type == TYPE_HASH && each.value.length > each.name.length
                                  ? each.value.length
                                  : each.name.length;
        int64_t number = 0;
        contents.longest = length > contents.longest ? length : contents.longest;
        contents.is_integers = contents.is_integers && integer_parse(each.name, &number);
        contents.least = number < contents.least ? number : contents.least;
        contents.most = number > contents.most ? number : contents.most;
    }
    return contents;
}

static size_t as_intset(Context *trial, const Object *set, const Contents *contents) {
    Intset *ints = intset_new(trial);
    intset_add(trial, &ints, contents->least); /* the extremes decide the width of all */
    intset_add(trial, &ints, contents->most);
    const size_t bytes = INTSET_HEADER + intset_width(ints) * object_count(set);
    intset_free(trial, ints);
    return bytes;
}

static size_t as_pack(Context *trial, const Object *value) {
    const size_t stride = hash_ebuckets(value) != NULL ? LISTPACKEX_STRIDE : object_stride(value);
    Packed *block = pack_new(trial);
    for (Members each = {.object = value}; members_next(&each);) {
        Digits digits;
        Digits time;
        const int64_t deadline_ms = each.elements.deadline_ms;
        const Bytes entries[] = {each.name,
                                 value->type == TYPE_ZSET
                                     ? zset_packed_score(trial->profile, each.score, &digits)
                                     : each.value,
                                 integer_text(deadline_ms == NO_DEADLINE ? 0 : deadline_ms, &time)};
        pack_insert(trial, &block, pack_end((Pack){trial->profile->pack, block}), entries, stride);
    }
    const size_t bytes = pack_bytes((Pack){trial->profile->pack, block}).length;
    pack_free(trial, block);
    return bytes;
}

static bool is_near(Verdict verdict) {
    return (verdict.amount + NEAR_FACTOR - 1) / NEAR_FACTOR <= verdict.limit;
}

static Packing of_collection(const Context *ctx, const Object *value, Arena *scratch) {
    static const Limits LIMITS[] = {[TYPE_HASH] = {SETTING_HASH_ENTRIES, SETTING_HASH_VALUE},
                                    [TYPE_SET] = {SETTING_SET_ENTRIES, SETTING_SET_VALUE},
                                    [TYPE_ZSET] = {SETTING_ZSET_ENTRIES, SETTING_ZSET_VALUE},
                                    [TYPE_LIST] = {SETTING_LIST_ENTRIES, SETTING_LIST_VALUE}};
    const size_t count = object_count(value);
    Verdict entries = verdict_against(ctx, REASON_ENTRIES, count, LIMITS[value->type].entries);
    if (!is_near(entries) && value->type != TYPE_SET) {
        return (Packing){entries, 0};
    }
    const Contents contents = contents_of(value);
    Verdict length =
        verdict_against(ctx, REASON_LENGTH, contents.longest, LIMITS[value->type].value);
    if (contents.is_integers) {
        entries = verdict_against(ctx, REASON_ENTRIES, count, SETTING_INTSET_ENTRIES);
        length.amount = 0;
    } else if (value->type == TYPE_SET && !ctx->profile->listpack_sets) {
        return (Packing){{REASON_NOT_INTEGER, 0, 0, ""}, 0};
    }
    Packing packing = {verdict_is_over(entries) || !verdict_is_over(length) ? entries : length, 0};
    packing.verdict.reason =
        verdict_is_over(packing.verdict) ? packing.verdict.reason : REASON_FITS;
    if (is_near(entries) && is_near(length)) {
        Context trial = {.memory = {.arena = scratch}, .profile = ctx->profile};
        packing.packed_bytes =
            ctx->profile->sizes.object +
            profile_block(ctx->profile, contents.is_integers ? as_intset(&trial, value, &contents)
                                                             : as_pack(&trial, value));
    }
    return packing;
}

Packing packing_of(const Context *ctx, const TableEntry *key, Arena *scratch) {
    const Object *const value = key->value.object;
    if (value->type == TYPE_STRING) {
        Digits digits;
        const size_t length = string_text(value, &digits).length;
        const int64_t limit =
            embstr_limit(ctx->profile, sds_bytes(key->key), value->has_deadline_room);
        return (Packing){{(int64_t)length > limit ? REASON_LENGTH : REASON_FITS, length,
                          limit < 0 ? 0 : (uint64_t)limit, ""},
                         0};
    }
    if (object_table(value) == NULL && value->encoding != ENCODING_LINKEDLIST) {
        return (Packing){{REASON_FITS, 0, 0, ""}, 0};
    }
    Packing packing = of_collection(ctx, value, scratch);
    if (hash_volatile_set(value) != NULL) {
        packing.packed_bytes = 0; /* Valkey packs no hash that has deadlines */
    } else if (packing.packed_bytes > 0) {
        packing.packed_bytes +=
            memory_usage_of_entry(ctx->profile, key, 1) - memory_usage(ctx->profile, value, 1);
    }
    return packing;
}
