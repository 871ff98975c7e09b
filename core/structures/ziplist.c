/* Ziplist entries, their edits, and the cascade that an edit can start.
 *
 * The first byte of an encoding picks its form. The first form that fits is always used:
 *
 *     F1..FD           the integers 0..12          00xxxxxx            string of up to 63 bytes
 *     FE C0 F0 D0 E0   8/16/24/32/64 bits          01xxxxxx xxxxxxxx   string of up to 16383
 *                                                  80 + 4 bytes        any other string */
#include "structures/ziplist.h"

#include "base/endian.h"

#include <string.h>

enum {
    TAIL_AT = 4,
    COUNT_AT = 8,
    COUNT_UNKNOWN = UINT16_MAX,
    NARROW = 1,
    WIDE = 5,
    TAG_STRING = 0x40,
    TAG_LONG_STRING = 0x80,
    TAG_ZERO = 0xf1,
    TAG_WIDE = 0xfe,
    TAG_END = 0xff
};

static const struct {
    uint8_t tag, width;
} INTEGERS[] = {{0xfe, 1}, {0xc0, 2}, {0xf0, 3}, {0xd0, 4}, {0xe0, 8}};

/* An entry about to be written, less its prevlen. An integer fits wholly in `head`. */
typedef struct {
    uint8_t head[9];
    size_t head_size;
    Bytes string;
} Encoded;

static const uint8_t *bytes_at(const Ziplist *list, size_t offset) {
    return (const uint8_t *)list + offset;
}

static uint8_t *place_at(Ziplist *list, size_t offset) {
    return (uint8_t *)list + offset;
}

static bool fits_in(int64_t value, size_t width) {
    return width == 8 ||
           sign_extend((uint64_t)value & ((UINT64_C(1) << 8 * width) - 1), 8 * width) == value;
}

static Encoded encode(Bytes text) {
    int64_t value = 0;
    const size_t n = text.length;
    if (!integer_parse(text, &value)) {
        if (n < 1 << 6) {
            return (Encoded){{(uint8_t)n}, 1, text};
        }
        if (n < 1 << 14) {
            return (Encoded){{(uint8_t)(TAG_STRING | n >> 8), (uint8_t)n}, 2, text};
        }
        return (Encoded){{TAG_LONG_STRING, (uint8_t)(n >> 24), (uint8_t)(n >> 16),
                          (uint8_t)(n >> 8), (uint8_t)n},
                         5,
                         text};
    }
    if (value >= 0 && value <= 12) {
        return (Encoded){{(uint8_t)(TAG_ZERO + value)}, 1, bytes_of("")};
    }
    size_t form = 0;
    while (!fits_in(value, INTEGERS[form].width)) {
        form++;
    }
    Encoded entry = {{INTEGERS[form].tag}, 1U + INTEGERS[form].width, bytes_of("")};
    write_le(entry.head + 1, INTEGERS[form].width, (uint64_t)value);
    return entry;
}

static void write_encoded(uint8_t *at, const Encoded *entry) {
    memcpy(at, entry->head, entry->head_size);
    memcpy(at + entry->head_size, entry->string.data, entry->string.length);
}

static size_t prevlen_width(size_t previous) {
    return previous < ZIPLIST_WIDE_FROM ? NARROW : WIDE;
}

static void write_prevlen(uint8_t *at, size_t width, size_t previous) {
    at[0] = width == WIDE ? TAG_WIDE : (uint8_t)previous;
    write_le(at + 1, width - 1, previous);
}

ZiplistEntry ziplist_entry(const Ziplist *list, size_t offset) {
    const uint8_t *at = bytes_at(list, offset);
    ZiplistEntry entry = {.previous = at[0] == TAG_WIDE ? read_le(at + 1, 4) : at[0],
                          .prevlen_size = at[0] == TAG_WIDE ? WIDE : NARROW,
                          .head_size = 1};
    at += entry.prevlen_size;
    if (at[0] < TAG_STRING) {
        entry.data_size = at[0];
    } else if (at[0] < TAG_LONG_STRING) {
        entry.head_size = 2;
        entry.data_size = (at[0] & 0x3fU) << 8 | at[1];
    } else if (at[0] == TAG_LONG_STRING) {
        entry.head_size = 5;
        entry.data_size = __builtin_bswap32((uint32_t)read_le(at + 1, 4));
    } else {
        entry.is_integer = true;
        entry.integer = at[0] - TAG_ZERO;
        for (size_t i = 0; i < COUNT_OF(INTEGERS); i++) {
            if (at[0] == INTEGERS[i].tag) {
                entry.data_size = INTEGERS[i].width;
                entry.integer = sign_extend(read_le(at + 1, entry.data_size), 8 * entry.data_size);
            }
        }
    }
    entry.size = entry.prevlen_size + entry.head_size + entry.data_size;
    return entry;
}

Bytes ziplist_text(const Ziplist *list, size_t offset, Digits *digits) {
    const ZiplistEntry entry = ziplist_entry(list, offset);
    if (entry.is_integer) {
        return integer_text(entry.integer, digits);
    }
    return (Bytes){(const char *)bytes_at(list, offset + entry.size - entry.data_size),
                   entry.data_size};
}

Ziplist *ziplist_new(Context *ctx) {
    uint8_t *const block = pool_alloc_zeroed(&ctx->memory, ZIPLIST_FIRST + 1);
    write_le(block, 4, ZIPLIST_FIRST + 1);
    write_le(block + TAIL_AT, 4, ZIPLIST_FIRST);
    block[ZIPLIST_FIRST] = TAG_END;
    return (Ziplist *)block;
}

Bytes ziplist_bytes(const Ziplist *list) {
    return (Bytes){(const char *)list, read_le(bytes_at(list, 0), 4)};
}

size_t ziplist_end(const Ziplist *list) {
    return ziplist_bytes(list).length - 1;
}

static size_t tail_of(const Ziplist *list) {
    return read_le(bytes_at(list, TAIL_AT), 4);
}

size_t ziplist_previous(const Ziplist *list, size_t offset) {
    return offset == ziplist_end(list) ? tail_of(list)
                                       : offset - ziplist_entry(list, offset).previous;
}

size_t ziplist_count(const Ziplist *list) {
    size_t count = read_le(bytes_at(list, COUNT_AT), 2);
    if (count == COUNT_UNKNOWN) {
        count = 0;
        for (size_t at = ZIPLIST_FIRST; at < ziplist_end(list);
             at += ziplist_entry(list, at).size) {
            count++;
        }
    }
    return count;
}

/* Redis: ziplistFind. */
size_t ziplist_find(Context *ctx, const Ziplist *list, Bytes text, size_t stride) {
    const size_t end = ziplist_end(list);
    size_t offset = ZIPLIST_FIRST;
    size_t compared = 0;
    while (offset < end) {
        Digits digits;
        compared++;
        if (bytes_equal(ziplist_text(list, offset, &digits), text)) {
            break;
        }
        for (size_t i = 0; i < stride; i++) {
            offset += ziplist_entry(list, offset).size;
        }
    }
    clock_spend(&ctx->clock, COST_ELEMENT_VISITED, compared);
    EMIT(ctx->events, pack_find, .key = ctx->key, .entry = text, .found = offset < end,
         .compared = compared, .offset = offset, .format = ENCODING_ZIPLIST, .pack = list);
    return offset;
}

/* Turns `old_size` bytes at `offset` into `new_size` bytes, shifting all that follows. */
static uint8_t *splice(Context *ctx, Ziplist **list, size_t offset, size_t old_size,
                       size_t new_size) {
    const size_t total = ziplist_bytes(*list).length;
    const size_t new_total = total - old_size + new_size;
    const size_t tail = tail_of(*list);
    if (new_total > total) {
        *list = pool_resize(&ctx->memory, *list, total, new_total);
    }
    memmove(place_at(*list, offset + new_size), place_at(*list, offset + old_size),
            total - offset - old_size);
    if (new_total < total) {
        *list = pool_resize(&ctx->memory, *list, total, new_total);
    }
    write_le(place_at(*list, 0), 4, new_total);
    write_le(place_at(*list, TAIL_AT), 4,
             tail >= offset + old_size ? tail - old_size + new_size : tail);
    return place_at(*list, offset);
}

static void set_tail(Ziplist *list, size_t offset) {
    write_le(place_at(list, TAIL_AT), 4, offset);
}

static void set_count(Ziplist *list, size_t count) {
    write_le(place_at(list, COUNT_AT), 2, count < COUNT_UNKNOWN ? count : COUNT_UNKNOWN);
}

/* Tells the entry at `offset` the size of its new neighbour, if that fits the prevlen it has.
 * Returns whether there is no more to do. */
static bool tell_in_place(Ziplist *list, size_t offset, size_t previous, bool may_narrow) {
    if (offset == ziplist_end(list)) {
        return true;
    }
    const size_t width = ziplist_entry(list, offset).prevlen_size;
    if (prevlen_width(previous) > width || (may_narrow && prevlen_width(previous) < width)) {
        return false;
    }
    write_prevlen(place_at(list, offset), width, previous);
    return true;
}

/* Gives the entry at `offset` a prevlen of another width, shifting all that follows. Returns its
 * size. Redis: __ziplistCascadeUpdate. */
static size_t resize_prevlen(Context *ctx, Ziplist **list, size_t offset, size_t previous,
                             size_t link) {
    const size_t from = ziplist_entry(*list, offset).prevlen_size;
    const size_t to = prevlen_width(previous);
    write_prevlen(splice(ctx, list, offset, from, to), to, previous);
    const size_t size = ziplist_entry(*list, offset).size;
    clock_spend(&ctx->clock, COST_ENTRY_MOVED, 1);
    EMIT(ctx->events, ziplist_cascade, .key = ctx->key, .link = link, .offset = offset,
         .previous = previous, .from = from, .to = to, .size = size,
         .shifted = ziplist_end(*list) - offset - to, .grew = to > from, .pack = *list);
    return size;
}

/* How far a cascade has come: `offset` is the next entry to tell that the one before takes
 * `previous`. */
typedef struct {
    size_t offset, previous, resized;
} Front;

/* Redis 3.0 reallocates, and shifts the whole rest, for each entry. So n entries cost n squared. */
static Front widen_one_by_one(Context *ctx, Ziplist **list, Front front) {
    while (!tell_in_place(*list, front.offset, front.previous, false)) {
        front.previous = resize_prevlen(ctx, list, front.offset, front.previous, ++front.resized);
        front.offset += front.previous;
    }
    return front;
}

/* Later versions first count the entries that must grow. Then one reallocation is enough, and going
 * from the back each byte moves once. Redis: __ziplistCascadeUpdate. */
static Front widen_in_one_pass(Context *ctx, Ziplist **list, Front front) {
    const size_t extra = WIDE - NARROW;
    size_t count = 0;
    size_t last = front.offset;
    size_t end = front.offset;
    for (size_t size = front.previous;
         end < ziplist_end(*list) && prevlen_width(size) > ziplist_entry(*list, end).prevlen_size;
         count++) {
        last = end;
        size = ziplist_entry(*list, last).size + extra;
        end += size - extra;
    }
    if (count > 0) {
        const size_t shifted = ziplist_end(*list) - front.offset - count;
        EMIT(ctx->events, ziplist_plan, .key = ctx->key, .entries = count, .bytes = count * extra,
             .shifted = shifted);
        const bool has_tail = end == ziplist_end(*list);
        splice(ctx, list, end, 0, count * extra);
        set_tail(*list, has_tail ? last + (count - 1) * extra : tail_of(*list));
    }
    for (size_t left = count; left > 0; left--) {
        const ZiplistEntry entry = ziplist_entry(*list, last);
        uint8_t *const moved = place_at(*list, last + (left - 1) * extra);
        memmove(moved + WIDE, place_at(*list, last + NARROW), entry.size - NARROW);
        write_prevlen(moved, WIDE, left == 1 ? front.previous : entry.previous + extra);
        last -= left == 1 ? 0 : entry.previous;
    }
    clock_spend(&ctx->clock, COST_ENTRY_MOVED, count);
    for (size_t i = 0; i < count; i++) {
        front.previous = ziplist_entry(*list, front.offset).size;
        front.offset += front.previous;
    }
    front.resized += count;
    tell_in_place(*list, front.offset, front.previous, false);
    return front;
}

/* The entry at `offset` needs a prevlen of another width. That changes its own size, so the next
 * entry must be told in turn. Later ones only ever widen, or one edit could undo another's work
 * back and forth. Redis: __ziplistCascadeUpdate. */
static void cascade(Context *ctx, Ziplist **list, size_t offset, size_t previous) {
    const size_t size = resize_prevlen(ctx, list, offset, previous, 1);
    const Front front = (ctx->profile->plans_cascades ? widen_in_one_pass : widen_one_by_one)(
        ctx, list, (Front){offset + size, size, 1});
    EMIT(ctx->events, ziplist_settle, .key = ctx->key, .resized = front.resized,
         .offset = front.offset, .previous = front.previous,
         .stays_wide =
             front.offset < ziplist_end(*list) &&
             ziplist_entry(*list, front.offset).prevlen_size > prevlen_width(front.previous),
         .pack = *list);
}

static size_t size_before(const Ziplist *list, size_t offset) {
    return offset - ziplist_previous(list, offset);
}

/* Redis: __ziplistInsert. */
void ziplist_insert(Context *ctx, Ziplist **list, size_t offset, Bytes text) {
    const Encoded entry = encode(text);
    const size_t previous = size_before(*list, offset);
    const size_t width = prevlen_width(previous);
    const size_t size = width + entry.head_size + entry.string.length;
    const size_t shifted = ziplist_end(*list) - offset;
    const size_t count = ziplist_count(*list) + 1;
    uint8_t *const at = splice(ctx, list, offset, 0, size);
    write_prevlen(at, width, previous);
    write_encoded(at + width, &entry);
    set_count(*list, count);
    if (shifted == 0) {
        set_tail(*list, offset);
    }
    /* Narrowing frees 4 bytes, and Redis never lets an insert make the block smaller. */
    const bool settled = tell_in_place(*list, offset + size, size, size >= WIDE - NARROW);
    EMIT(ctx->events, pack_insert, .key = ctx->key, .entry = text, .offset = offset, .bytes = size,
         .shifted = shifted, .total = ziplist_bytes(*list).length, .format = ENCODING_ZIPLIST,
         .pack = *list);
    if (!settled) {
        cascade(ctx, list, offset + size, size);
    }
}

/* Redis: __ziplistDelete. */
void ziplist_delete(Context *ctx, Ziplist **list, size_t offset, size_t count) {
    const size_t previous = size_before(*list, offset);
    const size_t remaining = ziplist_count(*list) - count;
    size_t end = offset;
    for (size_t i = 0; i < count; i++) {
        end += ziplist_entry(*list, end).size;
    }
    const size_t shifted = ziplist_end(*list) - end;
    EMIT(ctx->events, pack_delete, .key = ctx->key, .offset = offset, .bytes = end - offset,
         .shifted = shifted, .format = ENCODING_ZIPLIST, .pack = *list);
    splice(ctx, list, offset, end - offset, 0);
    set_count(*list, remaining);
    if (shifted == 0) {
        set_tail(*list, offset - previous);
    }
    if (!tell_in_place(*list, offset, previous, true)) {
        cascade(ctx, list, offset, previous);
    }
}

/* Redis: ziplistReplace. */
void ziplist_replace(Context *ctx, Ziplist **list, size_t offset, Bytes text) {
    const Encoded entry = encode(text);
    const ZiplistEntry old = ziplist_entry(*list, offset);
    if (ctx->profile->overwrites_entries &&
        entry.head_size + entry.string.length == old.head_size + old.data_size) {
        write_encoded(place_at(*list, offset + old.prevlen_size), &entry);
        EMIT(ctx->events, pack_replace, .key = ctx->key, .entry = text, .offset = offset,
             .old_bytes = old.size, .bytes = old.size, .shifted = 0, .format = ENCODING_ZIPLIST,
             .pack = *list);
    } else {
        ziplist_delete(ctx, list, offset, 1);
        ziplist_insert(ctx, list, offset, text);
    }
}

void ziplist_append_all(Context *ctx, Ziplist **list, const Ziplist *second) {
    const size_t joint = ziplist_end(*list);
    const size_t previous = size_before(*list, joint);
    const size_t size = ziplist_end(second) - ZIPLIST_FIRST;
    const size_t count = ziplist_count(*list) + ziplist_count(second);
    memcpy(splice(ctx, list, joint, 0, size), bytes_at(second, ZIPLIST_FIRST), size);
    set_count(*list, count);
    set_tail(*list, joint + tail_of(second) - ZIPLIST_FIRST);
    if (!tell_in_place(*list, joint, previous, false)) {
        cascade(ctx, list, joint, previous);
    }
}
