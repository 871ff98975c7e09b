/* SDS headers and the growth rule. */
#include "structures/sds.h"

#include "base/endian.h"

#include <string.h>

/* The low three bits of the byte before the string. The fixed header has no such byte, but it
 * always ends in a zero, as spare room is at most 1 MiB; and a tiny string is never empty. */
typedef enum {
    SDS_TINY,
    SDS_8,
    SDS_16,
    SDS_32,
    SDS_64,
    SDS_FIXED
} SdsType;

enum {
    TYPE_BITS = 3,
    TINY_LIMIT = 32,
    MARK = 1 << TYPE_BITS,
    DOUBLING_LIMIT = 1024 * 1024
};

static SdsType type_of(const Sds *sds) {
    const uint8_t last = ((const uint8_t *)sds)[-1];
    return last == 0 ? SDS_FIXED : (SdsType)(last & ((1 << TYPE_BITS) - 1));
}

/* The narrowest header that has a capacity field. */
static SdsType type_for(size_t capacity) {
    if (capacity <= UINT16_MAX) {
        return capacity <= UINT8_MAX ? SDS_8 : SDS_16;
    }
    return capacity <= UINT32_MAX ? SDS_32 : SDS_64;
}

static size_t number_width(SdsType type) {
    static const size_t WIDTHS[] = {
        [SDS_8] = 1, [SDS_16] = 2, [SDS_32] = 4, [SDS_64] = 8, [SDS_FIXED] = 4};
    return WIDTHS[type];
}

static size_t header_size(SdsType type) {
    return 2 * number_width(type) + (type == SDS_FIXED ? 0 : 1);
}

static uint8_t *block_of(Sds *sds) {
    return (uint8_t *)sds - header_size(type_of(sds));
}

static void write_header(uint8_t *block, SdsType type, size_t length, size_t capacity) {
    const size_t width = number_width(type);
    write_le(block, width, length);
    write_le(block + width, width, type == SDS_FIXED ? capacity - length : capacity);
    if (type != SDS_FIXED) {
        block[2 * width] = (uint8_t)(type == SDS_TINY ? length << TYPE_BITS : type);
    }
}

/* Lays a string out in a block. Whatever the allocator rounded up becomes spare room, as far as
 * the capacity field can count it. With no data, the string is all zeros. */
static Sds *lay_out(uint8_t *block, size_t size, SdsType type, Bytes bytes) {
    const size_t width = number_width(type);
    size_t capacity = size - header_size(type) - 1;
    if (type != SDS_TINY && type_for(capacity) > type) {
        capacity = ((size_t)1 << (8 * width)) - 1;
    }
    write_header(block, type, bytes.length, capacity);
    uint8_t *const text = block + header_size(type);
    if (bytes.data == NULL) {
        memset(text, 0, bytes.length);
    } else {
        memcpy(text, bytes.data, bytes.length);
    }
    text[bytes.length] = '\0';
    /* The pointer is to the text, with the header just behind it, so it serves as a C string too.
     */
    return (Sds *)text;
}

static size_t block_for(const Pool *pool, size_t needed) {
    return pool->fixed_sds_header ? needed : size_class_by(pool->quantum, needed);
}

static Sds *allocate(Pool *pool, SdsType type, size_t capacity, Bytes bytes) {
    type = pool->fixed_sds_header ? SDS_FIXED : type;
    size_t size = block_for(pool, header_size(type) + capacity + 1);
    if (pool->widens_sds_header && type != SDS_TINY &&
        type_for(size - header_size(type) - 1) > type) {
        type++;
        size = block_for(pool, header_size(type) + capacity + 1);
    }
    return lay_out(pool_alloc(pool, size), size, type, bytes);
}

/* An empty string is usually made to be appended to, so it gets a capacity field. */
static SdsType type_when_new(size_t length) {
    return length > 0 && length < TINY_LIMIT ? SDS_TINY : type_for(length);
}

/* Redis: sdsnewlen. */
Sds *sds_new(Pool *pool, Bytes bytes) {
    return allocate(pool, type_when_new(bytes.length), bytes.length, bytes);
}

Sds *sds_new_zeroed(Pool *pool, size_t length) {
    return allocate(pool, type_when_new(length), length, (Bytes){NULL, length});
}

Sds *sds_new_with_capacity(Pool *pool, Bytes bytes, size_t capacity) {
    Sds *const sds = allocate(pool, type_for(capacity), capacity, bytes);
    write_header(block_of(sds), type_of(sds), bytes.length, capacity);
    return sds;
}

size_t sds_header_size_for(size_t length) {
    return header_size(length < TINY_LIMIT ? SDS_TINY : type_for(length + header_size(SDS_8)));
}

void sds_free(Pool *pool, Sds *sds) {
    pool_free(pool, block_of(sds), block_for(pool, sds_block_size(sds)));
}

static SdsType embedded_type(const Pool *pool, size_t length) {
    return pool->fixed_sds_header ? SDS_FIXED : type_for(length);
}

size_t sds_embedded_size(const Pool *pool, size_t length) {
    return header_size(embedded_type(pool, length)) + length + 1;
}

Sds *sds_embed(const Pool *pool, char *place, Bytes bytes) {
    return lay_out((uint8_t *)place, sds_embedded_size(pool, bytes.length),
                   embedded_type(pool, bytes.length), bytes);
}

void sds_mark(Sds *sds) {
    ((uint8_t *)sds)[-1] |= MARK;
}

bool sds_is_marked(const Sds *sds) {
    return type_of(sds) != SDS_TINY && (((const uint8_t *)sds)[-1] & MARK) != 0;
}

void sds_enlarge(Pool *pool, Sds **sds, size_t capacity) {
    Sds *const grown = allocate(pool, type_for(capacity), capacity, sds_bytes(*sds));
    sds_free(pool, *sds);
    *sds = grown;
}

/* Asking for twice what is needed makes a long run of appends cost O(1) each. Past 1 MiB the
 * waste would hurt, so the extra stops growing. Redis: sdsMakeRoomFor. */
void sds_reserve(Pool *pool, Sds **sds, size_t length) {
    if (length > sds_capacity(*sds)) {
        sds_enlarge(pool, sds, length < DOUBLING_LIMIT ? 2 * length : length + DOUBLING_LIMIT);
    }
}

/* What the allocator rounded up is not counted as room. Redis: sdsResize. */
void sds_resize(Pool *pool, Sds **sds, size_t capacity) {
    Sds *const resized = sds_new_with_capacity(pool, sds_bytes(*sds), capacity);
    sds_free(pool, *sds);
    *sds = resized;
}

void sds_write(Pool *pool, Sds **sds, size_t offset, Bytes bytes) {
    const size_t length = sds_bytes(*sds).length;
    const size_t end = offset + bytes.length;
    sds_reserve(pool, sds, end);
    char *const text = (char *)*sds;
    if (end > length) {
        memset(text + length, 0, end - length + 1);
        write_header(block_of(*sds), type_of(*sds), end, sds_capacity(*sds));
    }
    memcpy(text + offset, bytes.data, bytes.length);
}

void sds_truncate(Sds *sds, size_t length) {
    write_header(block_of(sds), type_of(sds), length, sds_capacity(sds));
    ((char *)sds)[length] = '\0';
}

void sds_trim(Sds *sds) {
    const size_t length = sds_bytes(sds).length;
    if (sds_capacity(sds) - length > length / 10) {
        write_header(block_of(sds), type_of(sds), length, length);
    }
}

Bytes sds_bytes(const Sds *sds) {
    const uint8_t *const text = (const uint8_t *)sds;
    const SdsType type = type_of(sds);
    if (type == SDS_TINY) { /* most keys: the length shares a byte with the type */
        return (Bytes){(const char *)text, (size_t)text[-1] >> TYPE_BITS};
    }
    return (Bytes){(const char *)text, read_le(text - header_size(type), number_width(type))};
}

size_t sds_capacity(const Sds *sds) {
    const uint8_t *const header = (const uint8_t *)sds_header(sds).data;
    const size_t width = number_width(type_of(sds));
    const size_t stored = read_le(header + width, width);
    return width == 0 || type_of(sds) == SDS_FIXED ? sds_bytes(sds).length + stored : stored;
}

Bytes sds_header(const Sds *sds) {
    const size_t size = header_size(type_of(sds));
    return (Bytes){(const char *)sds - size, size};
}

size_t sds_block_size(const Sds *sds) {
    return sds_header(sds).length + sds_capacity(sds) + 1;
}
