/* Set operations in all three encodings, and the conversions between them. */
#include "types/set.h"

#include "types/elements.h"

Object *set_new(Context *ctx, Bytes first, size_t count, Verdict *verdict) {
    const size_t expected = ctx->profile->size_hints ? count : 0;
    int64_t value = 0;
    const bool is_integer = integer_parse(first, &value);
    *verdict = verdict_against(ctx, REASON_INTEGER, expected, SETTING_INTSET_ENTRIES);
    if (is_integer && !verdict_is_over(*verdict)) {
        return object_new_collection(ctx, TYPE_SET, ENCODING_INTSET, 0);
    }
    const Verdict packed = verdict_against(ctx, REASON_FITS, expected, SETTING_SET_ENTRIES);
    if (ctx->profile->listpack_sets && !verdict_is_over(packed)) {
        *verdict = packed;
        return object_new_collection(ctx, TYPE_SET, ENCODING_LISTPACK, 0);
    }
    *verdict = is_integer ? *verdict : packed;
    verdict->reason = verdict_is_over(*verdict) ? REASON_BATCH : REASON_NOT_INTEGER;
    return object_new_collection(ctx, TYPE_SET, ENCODING_HASHTABLE, expected);
}

Object *set_new_like(Context *ctx, const Object *set, Verdict *verdict) {
    return set_new(
        ctx,
        bytes_of(set->encoding == ENCODING_INTSET || !ctx->profile->listpack_sets ? "0" : "text"),
        0, verdict);
}

static void append(Context *ctx, Object *set, Bytes member) {
    if (set->encoding == ENCODING_LISTPACK) {
        listpack_insert(ctx, &set->pack, listpack_end(set->pack), &member, 1);
    } else {
        table_add(ctx, set->table, sds_new(&ctx->memory, member), (TableValue){.text = NULL});
    }
}

static void convert(Context *ctx, Object *set, Encoding to, size_t room, Verdict verdict) {
    conversion_begin(ctx, set, to, verdict);
    Object *const built = object_new_collection(ctx, TYPE_SET, to, room);
    for (Elements each = {.object = set}; elements_next(&each);) {
        append(ctx, built, each.name);
    }
    conversion_finish(ctx, set, built, verdict);
}

void set_expect(Context *ctx, Object *set, size_t count) {
    if (!ctx->profile->size_hints || set->encoding == ENCODING_HASHTABLE) {
        return;
    }
    const Setting limit =
        set->encoding == ENCODING_INTSET ? SETTING_INTSET_ENTRIES : SETTING_SET_ENTRIES;
    const Verdict verdict = verdict_against(ctx, REASON_BATCH, count, limit);
    if (verdict_is_over(verdict)) {
        convert(ctx, set, ENCODING_HASHTABLE, count, verdict);
    }
}

bool set_contains(Context *ctx, Object *set, Bytes member) {
    if (set->encoding == ENCODING_INTSET) {
        int64_t value = 0;
        return integer_parse(member, &value) && intset_contains(ctx, set->ints, value);
    }
    if (set->encoding == ENCODING_LISTPACK) {
        return listpack_find(ctx, set->pack, member, 1) != listpack_end(set->pack);
    }
    return table_find(ctx, set->table, member) != NULL;
}

/* Would a listpack hold one more member, if the longest were `length` bytes? */
static Verdict listpack_verdict(const Context *ctx, const Object *set, size_t length) {
    const Verdict entries =
        verdict_against(ctx, REASON_ENTRIES, object_count(set) + 1, SETTING_SET_ENTRIES);
    return verdict_is_over(entries)
               ? entries
               : verdict_against(ctx, REASON_LENGTH, length, SETTING_SET_VALUE);
}

static size_t longest_text(const Intset *ints, size_t at_least) {
    size_t longest = at_least;
    const size_t count = intset_count(ints);
    for (size_t end = 0; end < 2 && count > 0; end++) { /* the extremes have the most digits */
        Digits digits;
        const size_t length = integer_text(intset_at(ints, end * (count - 1)), &digits).length;
        longest = length > longest ? length : longest;
    }
    return longest;
}

static bool add_to_intset(Context *ctx, Object *set, Bytes member) {
    int64_t value = 0;
    if (!integer_parse(member, &value)) {
        const bool packs =
            ctx->profile->listpack_sets &&
            !verdict_is_over(listpack_verdict(ctx, set, longest_text(set->ints, member.length)));
        const Verdict verdict = {REASON_NOT_INTEGER, 0, 0, ""};
        convert(ctx, set, packs ? ENCODING_LISTPACK : ENCODING_HASHTABLE, object_count(set) + 1,
                verdict);
        append(ctx, set, member);
        return true;
    }
    if (!intset_add(ctx, &set->ints, value)) {
        return false;
    }
    const Verdict verdict =
        verdict_against(ctx, REASON_ENTRIES, object_count(set), SETTING_INTSET_ENTRIES);
    if (verdict_is_over(verdict)) {
        convert(ctx, set, ENCODING_HASHTABLE, object_count(set), verdict);
    }
    return true;
}

bool set_add(Context *ctx, Object *set, Bytes member) {
    if (set->encoding == ENCODING_INTSET) {
        return add_to_intset(ctx, set, member);
    }
    if (set->encoding == ENCODING_HASHTABLE) {
        const TablePlace place = table_prepare(ctx, set->table, member);
        if (place.entry == NULL) {
            table_put(ctx, set->table, place, sds_new(&ctx->memory, member),
                      (TableValue){.text = NULL});
        }
        return place.entry == NULL;
    }
    if (set_contains(ctx, set, member)) {
        return false;
    }
    const Verdict verdict = listpack_verdict(ctx, set, member.length);
    if (verdict_is_over(verdict)) {
        convert(ctx, set, ENCODING_HASHTABLE, object_count(set) + 1, verdict);
    }
    append(ctx, set, member);
    return true;
}

bool set_remove(Context *ctx, Object *set, Bytes member) {
    if (set->encoding == ENCODING_INTSET) {
        int64_t value = 0;
        return integer_parse(member, &value) && intset_remove(ctx, &set->ints, value);
    }
    if (set->encoding == ENCODING_LISTPACK) {
        return pack_remove(ctx, &set->pack, member, 1);
    }
    return object_remove_entry(ctx, set, member);
}

Bytes set_random(Context *ctx, Object *set, Digits *digits) {
    if (set->encoding == ENCODING_HASHTABLE) {
        return sds_bytes(table_fair_random(ctx, set->table)->key);
    }
    const size_t index = random_below(&ctx->random, object_count(set));
    if (set->encoding == ENCODING_INTSET) {
        return integer_text(intset_at(set->ints, index), digits);
    }
    return listpack_text(set->pack, listpack_seek(set->pack, index), digits);
}
