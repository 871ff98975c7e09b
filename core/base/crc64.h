/* The checksum that ends a DUMP payload and an RDB file: CRC-64 with the Jones polynomial. */
#pragma once

#include "base/bytes.h"

#include <stdint.h>

uint64_t crc64(Bytes bytes);
