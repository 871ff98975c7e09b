/* Hashing, and counting with the bits reversed. */
#include "structures/table_entry.h"

#include "base/murmur.h"

uint64_t key_hash(const Context *ctx, Bytes key) {
    return ctx->profile->murmur_hash ? murmur32((uint32_t)ctx->hash_key.low, key)
                                     : siphash(ctx->hash_key, key);
}

uint64_t scan_order(uint64_t bucket, uint64_t size) {
    uint64_t reversed = 0;
    for (uint64_t bit = 1; bit < size; bit *= 2) {
        reversed = reversed * 2 + ((bucket & bit) != 0);
    }
    return reversed;
}

/* The cursor counts with its bits reversed: 0 4 2 6 1 5 3 7 for eight buckets. When a table
 * doubles, bucket b splits into b and b + size, and in this order those two are neighbours. So
 * "everything before the cursor" means the same entries at any table size. */
uint64_t scan_advance(uint64_t cursor, uint64_t size) {
    return scan_order(scan_order(cursor, size) + 1, size);
}
