/* HyperLogLog: counting distinct elements in 12 KB, without keeping them.
 *
 * An element's hash is a run of coin flips. Its low 14 bits pick one of 16,384 registers, and the
 * register keeps the longest run of zeros, plus one, that has started the other 50. A long run is
 * rare, so it hints at many elements; 16,384 such hints give an estimate good to about 0.8%.
 *
 *     "HYLL" [sparse?: 1] [unused: 3] [cached count: 8] registers
 *
 * Dense registers take 6 bits each. Sparse ones are runs: 00+6 bits of zeros, 01+14 bits of zeros,
 * or 1+5+2 bits for up to four of one value. The bytes are exactly Redis's. */
#pragma once

#include "context.h"
#include "structures/sds.h"

enum {
    HLL_INDEX_BITS = 14,
    HLL_REGISTERS = 1 << HLL_INDEX_BITS,
    HLL_HEADER = 16,
    HLL_DENSE_BYTES = HLL_HEADER + HLL_REGISTERS * 6 / 8,
    HLL_RUN_MAX = 64 - HLL_INDEX_BITS + 1
};

typedef struct {
    uint8_t of[HLL_REGISTERS];
} Registers;

typedef struct {
    uint64_t hash;
    size_t index, run;
} HllFlips;

HllFlips hll_flips(Bytes element);

Bytes hll_empty(void);
bool hll_has_header(Bytes sketch);
bool hll_is_dense(Bytes sketch);

/* Raises each of `registers` to the sketch's. False if a sparse one's runs do not add up. */
bool hll_merge_into(Bytes sketch, Registers *registers);
uint64_t hll_estimate(const Profile *profile, const Registers *registers);

/* Raises one register to at least `run`, and says what it was. False if the sketch is corrupt. */
bool hll_raise(Context *ctx, Sds **sketch, size_t index, size_t run, size_t *was);
bool hll_make_dense(Context *ctx, Sds **sketch);

/* The header keeps the latest estimate until a register changes. */
bool hll_cached_count(Bytes sketch, uint64_t *count);
void hll_cache_count(Context *ctx, Sds **sketch, uint64_t count);
void hll_forget_count(Context *ctx, Sds **sketch);
