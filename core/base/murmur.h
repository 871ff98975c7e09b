/* Austin Appleby's MurmurHash2. It is fast, but keys can be crafted to collide whatever the seed,
 * which is why later dicts use SipHash. */
#pragma once

#include "base/bytes.h"

#include <stdint.h>

/* The 32-bit form, behind the dicts of Redis 3.0. */
uint32_t murmur32(uint32_t seed, Bytes message);

/* The 64-bit form, behind HyperLogLog in every version. */
uint64_t murmur64(uint64_t seed, Bytes message);
