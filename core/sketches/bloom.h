/* A Bloom filter: a set that can say "certainly not" or "probably", in a few bits an item. Adding
 * an item sets k bits that its hash picks. If any of an item's bits is 0 it was never added; if all
 * are 1, others may have set them.
 *
 * Core Redis has none in these versions. This one is keystep's own, on a plain string:
 *
 *     "BLOM" [k: 4] bits */
#pragma once

#include "base/bytes.h"

#include <stdint.h>

enum {
    BLOOM_HEADER = 8,
    BLOOM_HASHES_MAX = 64
};

typedef struct {
    size_t hashes;
    uint64_t bits;
} BloomShape;

/* The smallest filter that errs at this rate once it holds `capacity` items. */
BloomShape bloom_shape_for(double error_rate, size_t capacity);

/* False if the string is not a filter. */
bool bloom_shape_of(Bytes filter, BloomShape *shape);

/* The `nth` bit of an item, counted from the first bit after the header. */
size_t bloom_bit(BloomShape shape, Bytes item, size_t nth);
bool bloom_is_set(Bytes filter, size_t bit);

/* The formula's chance of a false "probably": (1 - e^(-kn/m))^k. */
double bloom_error_rate(BloomShape shape, size_t items);
