/* Little-endian integers of any width, the way Redis's packed formats store them. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t read_le(const uint8_t *at, size_t width) {
    uint64_t value = 0;
    if (width == 8 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) { /* one load */
        memcpy(&value, at, sizeof value);
        return value;
    }
    for (size_t i = 0; i < width; i++) {
        value |= (uint64_t)at[i] << (8 * i);
    }
    return value;
}

static inline void write_le(uint8_t *at, size_t width, uint64_t value) {
    for (size_t i = 0; i < width; i++) {
        at[i] = (uint8_t)(value >> (8 * i));
    }
}

/* Reads the low `bits` bits (1 to 64) of `value` as a two's complement number. */
static inline int64_t sign_extend(uint64_t value, size_t bits) {
    const uint64_t sign = UINT64_C(1) << ((bits - 1) % 64);
    return (int64_t)((value ^ sign) - sign);
}
