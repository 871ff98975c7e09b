/* A Bloom filter: a set that can say "certainly not" or "probably", in a few bits an item. Adding
 * an item sets k bits that its hash picks. If any of an item's bits is 0 it was never added; if all
 * are 1, others may have set them.
 *
 * A filter cannot be resized, since it does not know its items. So when one is full, a larger and
 * stricter one is chained on: new items go into the newest layer, and a lookup asks them all.
 *
 * Core Redis has none in these versions. This one is keystep's own, on a plain string:
 *
 *     "BLOM" [expansion: 4] [error rate: 8]    then for each layer:
 *     [k: 4] [bytes: 4] [capacity: 4] [items: 4] bits */
#pragma once

#include "base/bytes.h"

#include <stdint.h>

enum {
    BLOOM_HEADER = 16,
    BLOOM_ITEMS_AT = 12, /* in a layer's header, which is as long */
    BLOOM_HASHES_MAX = 64,
    BLOOM_LAYERS_MAX = 1000,
    BLOOM_CAPACITY_MAX = 1 << 30
};

typedef struct {
    size_t number; /* from 1; 0 is before the first */
    size_t start;  /* of its header, in the string */
    size_t hashes, capacity, items;
    uint64_t bits;
} BloomLayer;

typedef struct {
    size_t expansion;  /* 0 if it may not grow */
    double error_rate; /* of its first layer. Each later one has half that of the one before */
    BloomLayer newest;
} Bloom;

typedef struct {
    uint8_t bytes[BLOOM_HEADER];
} BloomHeader;

BloomHeader bloom_header(const Bloom *bloom);
BloomHeader bloom_layer_header(BloomLayer layer);

/* False if the string is not a filter. */
bool bloom_read(Bytes text, Bloom *bloom);

/* Moves on to the next layer of a filter. Start as zero. */
bool bloom_next_layer(Bytes text, BloomLayer *layer);

/* The smallest layer that could follow the newest, and keep to its rate with `capacity` items. */
BloomLayer bloom_plan_layer(const Bloom *bloom, size_t capacity);

/* The length of a string that ends with this layer. */
uint64_t bloom_end_of(BloomLayer layer);

/* The `nth` bit of an item, counted from the layer's first; and that bit's offset in the string. */
size_t bloom_bit(BloomLayer layer, Bytes item, size_t nth);
size_t bloom_offset(BloomLayer layer, size_t bit);
bool bloom_is_set(Bytes text, BloomLayer layer, size_t bit);

/* Whether some layer has all of the item's bits. Gives that one, or else the newest. */
bool bloom_find(Bytes text, Bytes item, BloomLayer *layer);

/* The formula's chance of a false "probably": for one layer, (1 - e^(-kn/m))^k. */
double bloom_error_rate(Bytes text);
