/* SipHash-1-2, the hash behind every dict. It takes a secret key, which real Redis draws at each
 * start so that nobody can craft keys that all land in one bucket. Here the seed supplies it. */
#pragma once

#include "base/bytes.h"

#include <stdint.h>

typedef struct {
    uint64_t low, high;
} HashKey;

uint64_t siphash(HashKey key, Bytes message);
