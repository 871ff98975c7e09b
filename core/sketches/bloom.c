/* Sizing a filter, reading its layers, and picking an item's bits. */
#include "sketches/bloom.h"

#include "base/endian.h"
#include "base/murmur.h"
#include "types/bitmap.h"

#include <math.h>

BloomHeader bloom_header(const Bloom *bloom) {
    BloomHeader header = {{'B', 'L', 'O', 'M'}};
    uint64_t rate = 0;
    memcpy(&rate, &bloom->error_rate, sizeof rate);
    write_le(header.bytes + 4, 4, bloom->expansion);
    write_le(header.bytes + 8, 8, rate);
    return header;
}

BloomHeader bloom_layer_header(BloomLayer layer) {
    BloomHeader header;
    write_le(header.bytes, 4, layer.hashes);
    write_le(header.bytes + 4, 4, layer.bits / 8);
    write_le(header.bytes + 8, 4, layer.capacity);
    write_le(header.bytes + BLOOM_ITEMS_AT, 4, layer.items);
    return header;
}

uint64_t bloom_end_of(BloomLayer layer) {
    return layer.start + BLOOM_HEADER + layer.bits / 8;
}

/* Anyone can write to a string, so nothing in it is trusted. */
bool bloom_next_layer(Bytes text, BloomLayer *layer) {
    const size_t start = (size_t)bloom_end_of(*layer);
    if (start + BLOOM_HEADER > text.length) {
        return false;
    }
    const uint8_t *const at = (const uint8_t *)text.data + start;
    const BloomLayer next = {.number = layer->number + 1,
                             .start = start,
                             .hashes = (size_t)read_le(at, 4),
                             .bits = 8 * read_le(at + 4, 4),
                             .capacity = (size_t)read_le(at + 8, 4),
                             .items = (size_t)read_le(at + BLOOM_ITEMS_AT, 4)};
    const bool is_sound = next.hashes > 0 && next.hashes <= BLOOM_HASHES_MAX && next.bits > 0 &&
                          next.capacity > 0 && next.number <= BLOOM_LAYERS_MAX &&
                          bloom_end_of(next) <= text.length;
    *layer = is_sound ? next : *layer;
    return is_sound;
}

bool bloom_read(Bytes text, Bloom *bloom) {
    if (text.length <= BLOOM_HEADER || memcmp(text.data, "BLOM", 4) != 0) {
        return false;
    }
    const uint64_t rate = read_le((const uint8_t *)text.data + 8, 8);
    *bloom = (Bloom){.expansion = (size_t)read_le((const uint8_t *)text.data + 4, 4)};
    memcpy(&bloom->error_rate, &rate, sizeof rate);
    while (bloom_next_layer(text, &bloom->newest)) {
    }
    return bloom_end_of(bloom->newest) == text.length && bloom->error_rate > 0 &&
           bloom->error_rate < 1;
}

BloomLayer bloom_plan_layer(const Bloom *bloom, size_t capacity) {
    const double bits_per_item =
        (-log(bloom->error_rate) + (double)bloom->newest.number * log(2)) / (log(2) * log(2));
    return (BloomLayer){.number = bloom->newest.number + 1,
                        .start = (size_t)bloom_end_of(bloom->newest),
                        .hashes = (size_t)fmin(ceil(bits_per_item * log(2)), BLOOM_HASHES_MAX),
                        .capacity = capacity,
                        .bits = 8 * (uint64_t)ceil(bits_per_item * (double)capacity / 8)};
}

size_t bloom_bit(BloomLayer layer, Bytes item, size_t nth) {
    return murmur64(murmur64(nth, bytes_of("seed")), item) % layer.bits;
}

size_t bloom_offset(BloomLayer layer, size_t bit) {
    return 8 * (layer.start + BLOOM_HEADER) + bit;
}

bool bloom_is_set(Bytes text, BloomLayer layer, size_t bit) {
    return bitmap_get(text, bloom_offset(layer, bit));
}

bool bloom_find(Bytes text, Bytes item, BloomLayer *layer) {
    for (*layer = (BloomLayer){0}; bloom_next_layer(text, layer);) {
        size_t nth = 0;
        while (nth < layer->hashes && bloom_is_set(text, *layer, bloom_bit(*layer, item, nth))) {
            nth++;
        }
        if (nth == layer->hashes) {
            return true;
        }
    }
    return false;
}

double bloom_error_rate(Bytes text) {
    double right = 1;
    for (BloomLayer layer = {0}; bloom_next_layer(text, &layer);) {
        const double k = (double)layer.hashes;
        right *= 1 - pow(1 - exp(-k * (double)layer.items / (double)layer.bits), k);
    }
    return 1 - right;
}
