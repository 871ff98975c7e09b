/* A bitmap is no type of its own: it is a string, read as bits. Bit 0 is the most significant bit
 * of the first byte, so the bits run left to right as they are written:
 *
 *     offset 10 = byte 10 / 8 = 1, bit 10 % 8 = 2        00000000 00100000
 *
 * Past the end of the string, every bit reads as 0. */
#pragma once

#include "base/bytes.h"
#include "events/vocabulary.h"

#include <stdint.h>

/* Both ends are included, and lie within the string. */
typedef struct {
    uint64_t first, last;
} BitRange;

/* A BITOP whose result is not stored yet. A missing source is an empty string. */
typedef struct BitCombination {
    BitOperation operation;
    const Bytes *keys, *sources;
    size_t count;
    Bytes result;
} BitCombination;

bool bitmap_get(Bytes bitmap, uint64_t offset);

/* `width` bits, up to 64, as a number whose most significant bit is the one at `offset`. */
uint64_t bitmap_read(Bytes bitmap, uint64_t offset, size_t width);

/* The bytes must already reach that far. */
void bitmap_write(uint8_t *bitmap, uint64_t offset, size_t width, uint64_t value);

uint64_t bitmap_count(Bytes bitmap, BitRange range);

/* The offset of the first bit equal to `wanted`, or range.last + 1. */
uint64_t bitmap_find(Bytes bitmap, BitRange range, bool wanted);

/* Fills `length` bytes, padding the shorter sources with zeros. */
void bitmap_combine(const BitCombination *combination, uint8_t *result, size_t length);
