/* The rules that hold for any kind of table; hashing; and counting with the bits reversed. */
#include "structures/table_entry.h"

#include "base/murmur.h"

/* Once `found` is full, a later entry may take an earlier one's place, so that the end of the last
 * chain gets its fair chance too. */
void sample_offer(EntrySample *sample, const TableEntry *entry) {
    const size_t seen = sample->seen++;
    const size_t place = seen < sample->wanted ? seen : random_below(sample->random, seen + 1);
    if (place < sample->wanted) {
        sample->found[place] = entry;
    }
}

Bytes role_owner(const Context *ctx, DictRole role) {
    return role_is_of_database(role) ? bytes_of("") : ctx->key;
}

/* Under maxmemory, keys would be evicted to pay for a database's larger table. */
bool growth_waits_for_memory(const Context *ctx, DictRole role, size_t used, size_t capacity,
                             size_t buckets) {
    return ctx->profile->defers_growth && role_is_of_database(role) &&
           (double)used <= 1.618 * (double)capacity &&
           context_is_over(ctx, buckets * ctx->profile->sizes.bucket);
}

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
