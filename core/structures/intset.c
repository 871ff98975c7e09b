/* Binary search, insertion and widening for intsets. */
#include "structures/intset.h"

#include "base/endian.h"

#include <string.h>

struct Intset {
    uint8_t width[4];
    uint8_t count[4];
    uint8_t values[];
};

static size_t width_for(int64_t value) {
    if (value >= INT16_MIN && value <= INT16_MAX) {
        return 2;
    }
    return value >= INT32_MIN && value <= INT32_MAX ? 4 : 8;
}

static int64_t read_value(const Intset *set, size_t index, size_t width) {
    return sign_extend(read_le(set->values + index * width, width), 8 * width);
}

static void write_value(Intset *set, size_t index, int64_t value) {
    write_le(set->values + index * intset_width(set), intset_width(set), (uint64_t)value);
}

static void reshape(Context *ctx, Intset **set, size_t width, size_t count) {
    *set =
        pool_resize(&ctx->memory, *set, intset_bytes(*set).length, INTSET_HEADER + width * count);
    write_le((*set)->width, sizeof(*set)->width, width);
    write_le((*set)->count, sizeof(*set)->count, count);
}

Intset *intset_new(Context *ctx) {
    Intset *const set = pool_alloc_zeroed(&ctx->memory, INTSET_HEADER);
    write_le(set->width, sizeof set->width, 2);
    return set;
}

void intset_free(Context *ctx, Intset *set) {
    pool_free(&ctx->memory, set, intset_bytes(set).length);
}

Bytes intset_bytes(const Intset *set) {
    return (Bytes){(const char *)set, INTSET_HEADER + intset_width(set) * intset_count(set)};
}

size_t intset_width(const Intset *set) {
    return read_le(set->width, sizeof set->width);
}

size_t intset_count(const Intset *set) {
    return read_le(set->count, sizeof set->count);
}

int64_t intset_at(const Intset *set, size_t index) {
    return read_value(set, index, intset_width(set));
}

/* Sets *index to where the value is, or to where it would go. Redis: intsetSearch. */
static bool search(Context *ctx, const Intset *set, int64_t value, size_t *index) {
    size_t low = 0;
    size_t high = intset_count(set);
    size_t compared = 0;
    bool found = false;
    /* A value beyond either end needs no search, so ascending ids are appended at once. */
    if (high > 0 && value > intset_at(set, high - 1)) {
        low = high;
        compared = 1;
    } else if (high > 0 && value < intset_at(set, 0)) {
        high = 0;
        compared = 1;
    }
    if (intset_count(set) > 0) {
        EMIT(ctx->events, intset_ends, .key = ctx->key, .value = value, .first = intset_at(set, 0),
             .last = intset_at(set, intset_count(set) - 1), .inside = compared == 0);
    }
    /* If it is there at all, it is at `low` or after, and before `high`. */
    while (low < high && !found) {
        const size_t middle = (low + high - 1) / 2;
        const int64_t seen = intset_at(set, middle);
        compared++;
        found = seen == value;
        EMIT(ctx->events, intset_probe, .key = ctx->key, .value = value, .seen = seen,
             .found = found, .lower = value < seen, .index = middle, .low = low, .high = high - 1,
             .set = set);
        if (seen > value) {
            high = middle;
        } else {
            low = found ? middle : middle + 1;
        }
    }
    *index = low;
    EMIT(ctx->events, intset_find, .key = ctx->key, .value = value, .found = found,
         .compared = compared, .index = low, .count = intset_count(set), .set = set);
    return found;
}

bool intset_contains(Context *ctx, const Intset *set, int64_t value) {
    size_t index = 0;
    return search(ctx, set, value, &index);
}

/* One wide value widens them all, because a binary search needs every value at a known offset.
 * Nothing narrows them again. Redis: intsetUpgradeAndAdd. */
static void widen(Context *ctx, Intset **set, int64_t newcomer) {
    const size_t narrow = intset_width(*set);
    const size_t count = intset_count(*set);
    reshape(ctx, set, width_for(newcomer), count);
    /* From the back, so that no value is overwritten before it has been read. */
    for (size_t i = count; i-- > 0;) {
        write_value(*set, i, read_value(*set, i, narrow));
    }
    EMIT(ctx->events, intset_widen, .key = ctx->key, .value = newcomer, .from = narrow,
         .to = intset_width(*set), .count = count, .set = *set);
}

/* Redis: intsetAdd. */
bool intset_add(Context *ctx, Intset **set, int64_t value) {
    const size_t count = intset_count(*set);
    size_t index = 0;
    if (width_for(value) > intset_width(*set)) {
        widen(ctx, set, value);
        index = value < 0 ? 0 : count; /* too wide for the others, so beyond them all */
    } else if (search(ctx, *set, value, &index)) {
        return false;
    }
    const size_t width = intset_width(*set);
    reshape(ctx, set, width, count + 1);
    uint8_t *const place = (*set)->values + index * width;
    /* Finding the place took log n steps, but making room takes n. Hence the limit on entries. */
    memmove(place + width, place, (count - index) * width);
    write_value(*set, index, value);
    EMIT(ctx->events, intset_insert, .key = ctx->key, .value = value, .index = index,
         .shifted = count - index, .width = width, .set = *set);
    return true;
}

/* Redis: intsetRemove. */
bool intset_remove(Context *ctx, Intset **set, int64_t value) {
    size_t index = 0;
    if (!search(ctx, *set, value, &index)) {
        return false;
    }
    const size_t width = intset_width(*set);
    const size_t count = intset_count(*set) - 1;
    EMIT(ctx->events, intset_delete, .key = ctx->key, .value = value, .index = index,
         .shifted = count - index, .set = *set);
    uint8_t *const place = (*set)->values + index * width;
    memmove(place, place + width, (count - index) * width);
    reshape(ctx, set, width, count);
    return true;
}
