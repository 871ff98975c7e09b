/* Both forms stir in one word at a time by multiplying and shifting, then what is left over. */
#include "base/murmur.h"

#include "base/endian.h"

uint32_t murmur32(uint32_t seed, Bytes message) {
    const uint32_t stir = 0x5bd1e995;
    const uint8_t *at = (const uint8_t *)message.data;
    uint32_t hash = seed ^ (uint32_t)message.length;
    size_t left = message.length;
    for (; left >= 4; left -= 4, at += 4) {
        const uint32_t word = (uint32_t)read_le(at, 4) * stir;
        hash = hash * stir ^ (word ^ word >> 24) * stir;
    }
    if (left > 0) {
        hash = (hash ^ (uint32_t)read_le(at, left)) * stir;
    }
    hash = (hash ^ hash >> 13) * stir;
    return hash ^ hash >> 15;
}

uint64_t murmur64(uint64_t seed, Bytes message) {
    const uint64_t stir = UINT64_C(0xc6a4a7935bd1e995);
    const uint8_t *at = (const uint8_t *)message.data;
    uint64_t hash = seed ^ message.length * stir;
    size_t left = message.length;
    for (; left >= 8; left -= 8, at += 8) {
        const uint64_t word = read_le(at, 8) * stir;
        hash = (hash ^ (word ^ word >> 47) * stir) * stir;
    }
    if (left > 0) {
        hash = (hash ^ read_le(at, left)) * stir;
    }
    hash = (hash ^ hash >> 47) * stir;
    return hash ^ hash >> 47;
}
