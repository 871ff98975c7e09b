/* Listpack entries, and the edits that shift them.
 *
 * The first byte of an entry picks its form. The first form that fits is always used:
 *
 *     0xxxxxxx            integer 0..127        10xxxxxx            string of up to 63 bytes
 *     110xxxxx xxxxxxxx   13-bit integer        1110xxxx xxxxxxxx   string of up to 4095 bytes
 *     F1 F2 F3 F4         16/24/32/64 bits      F0 + 4 bytes        any other string */
#include "structures/listpack.h"

#include "base/endian.h"

#include <string.h>

enum {
    TOTAL_WIDTH = 4,
    COUNT_WIDTH = 2,
    COUNT_UNKNOWN = UINT16_MAX, /* too many for the field: walk to count them */
    TAG_SHORT_STRING = 0x80,
    TAG_INT13 = 0xc0,
    TAG_STRING = 0xe0,
    TAG_LONG_STRING = 0xf0,
    TAG_INT16 = 0xf1,
    TAG_END = 0xff
};

static const size_t TAGGED_WIDTHS[] = {2, 3, 4, 8}; /* after F1, F2, F3 and F4 */

/* An entry about to be written. An integer fits wholly in `head`. */
typedef struct {
    uint8_t head[9];
    size_t head_size;
    Bytes string;
} Encoded;

static const uint8_t *bytes_at(const Listpack *pack, size_t offset) {
    return (const uint8_t *)pack + offset;
}

static Encoded encode_integer(int64_t value) {
    const uint64_t bits = (uint64_t)value;
    if (value >= 0 && value <= 127) {
        return (Encoded){{(uint8_t)bits}, 1, bytes_of("")};
    }
    if (value >= -4096 && value <= 4095) {
        return (Encoded){
            {(uint8_t)(TAG_INT13 | (bits >> 8 & 0x1f)), (uint8_t)bits}, 2, bytes_of("")};
    }
    size_t form = 0;
    for (; form + 1 < COUNT_OF(TAGGED_WIDTHS); form++) {
        const int64_t bound = INT64_C(1) << (8 * TAGGED_WIDTHS[form] - 1);
        if (value >= -bound && value < bound) {
            break;
        }
    }
    Encoded entry = {{(uint8_t)(TAG_INT16 + form)}, 1 + TAGGED_WIDTHS[form], bytes_of("")};
    write_le(entry.head + 1, TAGGED_WIDTHS[form], bits);
    return entry;
}

static Encoded encode(Bytes text) {
    int64_t value = 0;
    if (integer_parse(text, &value)) {
        return encode_integer(value);
    }
    if (text.length < 64) {
        return (Encoded){{(uint8_t)(TAG_SHORT_STRING | text.length)}, 1, text};
    }
    if (text.length < 4096) {
        return (Encoded){{(uint8_t)(TAG_STRING | text.length >> 8), (uint8_t)text.length}, 2, text};
    }
    Encoded entry = {{TAG_LONG_STRING}, 5, text};
    write_le(entry.head + 1, 4, text.length);
    return entry;
}

/* A backlen holds 7 bits a byte. */
static size_t least_backlen(size_t size) {
    size_t bytes = 1;
    while (bytes < 5 && size >> (7 * bytes) != 0) {
        bytes++;
    }
    return bytes;
}

/* Past the first byte, older servers step up one value early: 16383 would fit in two bytes and
 * takes three. */
size_t listpack_backlen_size(size_t size) {
    return least_backlen(size <= 127 ? size : size + 1);
}

/* The byte that they waste is a zero, so a reader need not know who wrote it. */
size_t listpack_backlen_starting(size_t size, uint8_t first) {
    return first == 0 ? listpack_backlen_size(size) : least_backlen(size);
}

static size_t backlen_for(const Context *ctx, size_t size) {
    return ctx->profile->fills_backlens ? least_backlen(size) : listpack_backlen_size(size);
}

static size_t encoded_size(const Context *ctx, const Encoded *entry) {
    const size_t size = entry->head_size + entry->string.length;
    return size + backlen_for(ctx, size);
}

static void write_entry(const Context *ctx, uint8_t *at, const Encoded *entry) {
    const size_t size = entry->head_size + entry->string.length;
    memcpy(at, entry->head, entry->head_size);
    memcpy(at + entry->head_size, entry->string.data, entry->string.length);
    /* Read from the right, a set top bit means that the number goes on to the left. */
    const size_t bytes = backlen_for(ctx, size);
    for (size_t i = 0; i < bytes; i++) {
        at[size + i] = (uint8_t)((size >> (7 * (bytes - 1 - i)) & 0x7f) | (i > 0 ? 0x80 : 0));
    }
}

ListpackEntry listpack_entry(const Listpack *pack, size_t offset) {
    const uint8_t *const at = bytes_at(pack, offset);
    ListpackEntry entry = {.head_size = 1};
    if (at[0] < TAG_SHORT_STRING) {
        entry.is_integer = true;
        entry.integer = at[0];
    } else if (at[0] < TAG_INT13) {
        entry.data_size = at[0] & 0x3fU;
    } else if (at[0] < TAG_STRING) {
        entry.head_size = 2;
        entry.is_integer = true;
        entry.integer = sign_extend((at[0] & 0x1fU) << 8 | at[1], 13);
    } else if (at[0] < TAG_LONG_STRING) {
        entry.head_size = 2;
        entry.data_size = (at[0] & 0x0fU) << 8 | at[1];
    } else if (at[0] == TAG_LONG_STRING) {
        entry.head_size = 5;
        entry.data_size = read_le(at + 1, 4);
    } else {
        entry.data_size = TAGGED_WIDTHS[at[0] - TAG_INT16];
        entry.is_integer = true;
        entry.integer = sign_extend(read_le(at + 1, entry.data_size), 8 * entry.data_size);
    }
    const size_t size = entry.head_size + entry.data_size;
    entry.back_size = listpack_backlen_starting(size, at[size]);
    return entry;
}

Bytes listpack_text(const Listpack *pack, size_t offset, Digits *digits) {
    const ListpackEntry entry = listpack_entry(pack, offset);
    if (entry.is_integer) {
        return integer_text(entry.integer, digits);
    }
    return (Bytes){(const char *)bytes_at(pack, offset + entry.head_size), entry.data_size};
}

Listpack *listpack_new(Context *ctx) {
    uint8_t *const block = pool_alloc_zeroed(&ctx->memory, LISTPACK_FIRST + 1);
    write_le(block, TOTAL_WIDTH, LISTPACK_FIRST + 1);
    block[LISTPACK_FIRST] = TAG_END;
    return (Listpack *)block;
}

void listpack_free(Context *ctx, Listpack *pack) {
    pool_free(&ctx->memory, pack, listpack_bytes(pack).length);
}

Bytes listpack_bytes(const Listpack *pack) {
    return (Bytes){(const char *)pack, read_le(bytes_at(pack, 0), TOTAL_WIDTH)};
}

size_t listpack_end(const Listpack *pack) {
    return listpack_bytes(pack).length - 1;
}

size_t listpack_next(const Listpack *pack, size_t offset) {
    const ListpackEntry entry = listpack_entry(pack, offset);
    return offset + entry.head_size + entry.data_size + entry.back_size;
}

/* Redis: lpPrev. */
size_t listpack_previous(const Listpack *pack, size_t offset) {
    size_t size = 0;
    uint8_t byte = 0;
    size_t shift = 0;
    do {
        byte = *bytes_at(pack, --offset);
        size |= (size_t)(byte & 0x7f) << shift;
        shift += 7;
    } while (byte & 0x80);
    return offset - size;
}

/* Redis: lpSeek. */
size_t listpack_seek(const Listpack *pack, size_t index) {
    size_t offset = LISTPACK_FIRST;
    for (; index > 0; index--) {
        offset = listpack_next(pack, offset);
    }
    return offset;
}

size_t listpack_count(const Listpack *pack) {
    size_t count = read_le(bytes_at(pack, TOTAL_WIDTH), COUNT_WIDTH);
    if (count == COUNT_UNKNOWN) {
        count = 0;
        for (size_t at = LISTPACK_FIRST; at < listpack_end(pack); at = listpack_next(pack, at)) {
            count++;
        }
    }
    return count;
}

/* Redis: lpFind. */
size_t listpack_find(Context *ctx, const Listpack *pack, Bytes text, size_t stride) {
    /* A text has only one encoded form, so entries can be compared without decoding them. */
    const Encoded wanted = encode(text);
    const size_t size = encoded_size(ctx, &wanted);
    const size_t end = listpack_end(pack);
    size_t offset = LISTPACK_FIRST;
    size_t compared = 0;
    while (offset < end) {
        const uint8_t *const at = bytes_at(pack, offset);
        compared++;
        if (at[0] == wanted.head[0] && size <= end - offset &&
            memcmp(at, wanted.head, wanted.head_size) == 0 &&
            memcmp(at + wanted.head_size, wanted.string.data, wanted.string.length) == 0) {
            break;
        }
        for (size_t i = 0; i < stride; i++) {
            offset = listpack_next(pack, offset);
        }
    }
    clock_spend(&ctx->clock, COST_ELEMENT_VISITED, compared);
    EMIT(ctx->events, pack_find, .key = ctx->key, .entry = text, .found = offset < end,
         .compared = compared, .offset = offset, .format = ENCODING_LISTPACK, .pack = pack);
    return offset;
}

/* Turns `old_size` bytes at `offset` into `new_size` bytes, shifting all that follows. */
static uint8_t *splice(Context *ctx, Listpack **pack, size_t offset, size_t old_size,
                       size_t new_size, size_t count) {
    const size_t total = listpack_bytes(*pack).length;
    const size_t new_total = total - old_size + new_size;
    uint8_t *block = (uint8_t *)*pack;
    /* Grow before shifting, or shrink after, so that the bytes always have somewhere to be. */
    if (new_total > total) {
        block = pool_resize(&ctx->memory, block, total, new_total);
    }
    memmove(block + offset + new_size, block + offset + old_size, total - offset - old_size);
    if (new_total < total) {
        block = pool_resize(&ctx->memory, block, total, new_total);
    }
    write_le(block, TOTAL_WIDTH, new_total);
    write_le(block + TOTAL_WIDTH, COUNT_WIDTH, count < COUNT_UNKNOWN ? count : COUNT_UNKNOWN);
    *pack = (Listpack *)block;
    return block + offset;
}

/* An entry records its own length and nobody else's, so its neighbours move but never change. That
 * is what spares a listpack the ziplist's cascade. Redis: lpInsert. */
void listpack_insert(Context *ctx, Listpack **pack, size_t offset, const Bytes *texts,
                     size_t count) {
    const size_t shifted = listpack_end(*pack) - offset;
    size_t added = 0;
    for (size_t i = 0; i < count; i++) {
        const Encoded entry = encode(texts[i]);
        const size_t size = encoded_size(ctx, &entry);
        write_entry(ctx, splice(ctx, pack, offset + added, 0, size, listpack_count(*pack) + 1),
                    &entry);
        added += size;
    }
    EMIT(ctx->events, pack_insert, .key = ctx->key, .entry = texts[0], .offset = offset,
         .bytes = added, .shifted = shifted, .total = listpack_bytes(*pack).length,
         .format = ENCODING_LISTPACK, .pack = *pack);
}

/* Redis: lpReplace. */
void listpack_replace(Context *ctx, Listpack **pack, size_t offset, Bytes text) {
    const Encoded entry = encode(text);
    const size_t size = encoded_size(ctx, &entry);
    const size_t old_size = listpack_next(*pack, offset) - offset;
    const size_t shifted = size == old_size ? 0 : listpack_end(*pack) - offset - old_size;
    write_entry(ctx, splice(ctx, pack, offset, old_size, size, listpack_count(*pack)), &entry);
    EMIT(ctx->events, pack_replace, .key = ctx->key, .entry = text, .offset = offset,
         .old_bytes = old_size, .bytes = size, .shifted = shifted, .format = ENCODING_LISTPACK,
         .pack = *pack);
}

/* Redis: lpDeleteRange. */
void listpack_delete(Context *ctx, Listpack **pack, size_t offset, size_t count) {
    size_t end = offset;
    for (size_t i = 0; i < count; i++) {
        end = listpack_next(*pack, end);
    }
    EMIT(ctx->events, pack_delete, .key = ctx->key, .offset = offset, .bytes = end - offset,
         .shifted = listpack_end(*pack) - end, .format = ENCODING_LISTPACK, .pack = *pack);
    splice(ctx, pack, offset, end - offset, 0, listpack_count(*pack) - count);
}

void listpack_append_all(Context *ctx, Listpack **pack, const Listpack *second) {
    const size_t size = listpack_end(second) - LISTPACK_FIRST;
    const size_t count = listpack_count(*pack) + listpack_count(second);
    memcpy(splice(ctx, pack, listpack_end(*pack), 0, size, count), bytes_at(second, LISTPACK_FIRST),
           size);
}
