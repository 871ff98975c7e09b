/* Reading, counting and combining bits. Ranges go a whole byte at a time where they can. */
#include "types/bitmap.h"

static uint8_t byte_at(Bytes bitmap, size_t index) {
    return index < bitmap.length ? (uint8_t)bitmap.data[index] : 0;
}

static uint8_t mask_of(uint64_t offset) {
    return (uint8_t)(0x80U >> (offset % 8));
}

bool bitmap_get(Bytes bitmap, uint64_t offset) {
    return (byte_at(bitmap, offset / 8) & mask_of(offset)) != 0;
}

uint64_t bitmap_read(Bytes bitmap, uint64_t offset, size_t width) {
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++) {
        value = value << 1 | (bitmap_get(bitmap, offset + i) ? 1 : 0);
    }
    return value;
}

void bitmap_write(uint8_t *bitmap, uint64_t offset, size_t width, uint64_t value) {
    for (uint64_t at = offset + width; at-- > offset; value >>= 1) {
        const uint8_t others = bitmap[at / 8] & (uint8_t)~mask_of(at);
        bitmap[at / 8] = (value & 1) != 0 ? others | mask_of(at) : others;
    }
}

static bool starts_whole_byte(uint64_t offset, BitRange range) {
    return offset % 8 == 0 && offset + 7 <= range.last;
}

uint64_t bitmap_count(Bytes bitmap, BitRange range) {
    size_t ones = 0;
    for (uint64_t at = range.first; at <= range.last;) {
        if (starts_whole_byte(at, range)) {
            ones += (size_t)__builtin_popcount(byte_at(bitmap, at / 8));
            at += 8;
        } else {
            ones += bitmap_get(bitmap, at++) ? 1 : 0;
        }
    }
    return ones;
}

uint64_t bitmap_find(Bytes bitmap, BitRange range, bool wanted) {
    const uint8_t hopeless = wanted ? 0x00 : 0xff;
    uint64_t at = range.first;
    while (at <= range.last && bitmap_get(bitmap, at) != wanted) {
        at += starts_whole_byte(at, range) && byte_at(bitmap, at / 8) == hopeless ? 8 : 1;
    }
    return at;
}

static unsigned combined_byte(const BitCombination *combination, uint64_t at) {
    const unsigned first = byte_at(combination->sources[0], at);
    unsigned in_all = first;
    unsigned in_odd = first;
    unsigned in_others = 0;
    unsigned in_several = 0;
    for (size_t i = 1; i < combination->count; i++) {
        const unsigned other = byte_at(combination->sources[i], at);
        in_all &= other;
        in_odd ^= other;
        in_several |= (first | in_others) & other;
        in_others |= other;
    }
    switch (combination->operation) {
    case BITS_AND:
        return in_all;
    case BITS_OR:
        return first | in_others;
    case BITS_XOR:
        return in_odd;
    case BITS_NOT:
        return ~first;
    case BITS_DIFF:
        return first & ~in_others;
    case BITS_DIFF1:
        return ~first & in_others;
    case BITS_AND_OR:
        return first & in_others;
    case BITS_ONE:
        break;
    }
    return in_odd & ~in_several;
}

void bitmap_combine(const BitCombination *combination, uint8_t *result, size_t length) {
    for (uint64_t at = 0; at < length; at++) {
        result[at] = (uint8_t)combined_byte(combination, at);
    }
}
