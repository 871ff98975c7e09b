/* Sizing a filter, and picking an item's bits. */
#include "sketches/bloom.h"

#include "base/endian.h"
#include "base/murmur.h"
#include "types/bitmap.h"

#include <math.h>
#include <string.h>

BloomShape bloom_shape_for(double error_rate, size_t capacity) {
    const double bits_per_item = -log(error_rate) / (log(2) * log(2));
    return (BloomShape){(size_t)fmin(ceil(bits_per_item * log(2)), BLOOM_HASHES_MAX),
                        8 * (uint64_t)fmin(ceil(bits_per_item * (double)capacity / 8), 0x1p40)};
}

bool bloom_shape_of(Bytes filter, BloomShape *shape) {
    if (filter.length <= BLOOM_HEADER || memcmp(filter.data, "BLOM", 4) != 0) {
        return false;
    }
    *shape = (BloomShape){read_le((const uint8_t *)filter.data + 4, 4),
                          8 * (uint64_t)(filter.length - BLOOM_HEADER)};
    return shape->hashes > 0 && shape->hashes <= BLOOM_HASHES_MAX;
}

size_t bloom_bit(BloomShape shape, Bytes item, size_t nth) {
    return murmur64(murmur64(nth, bytes_of("seed")), item) % shape.bits;
}

bool bloom_is_set(Bytes filter, size_t bit) {
    return bitmap_get(bytes_slice(filter, BLOOM_HEADER, filter.length), bit);
}

double bloom_error_rate(BloomShape shape, size_t items) {
    return pow(1 - exp(-(double)shape.hashes * (double)items / (double)shape.bits),
               (double)shape.hashes);
}
