/* A number as people write it: in figures or words, in English or Chinese, with or without a unit.
 */
#pragma once

#include "base/bytes.h"

typedef enum {
    UNIT_COUNT, /* of keys, buckets and so on; or a place, such as a bucket's number */
    UNIT_MICROSECONDS,
    UNIT_MILLISECONDS,
    UNIT_SECONDS,
    UNIT_BITS,
    UNIT_BYTES,
    UNIT_PERCENT,
    UNIT_ODDS /* one in so many */
} Unit;

/* Whether tidied text says that amount, which is in figures. With no unit it is taken to be in this
 * one. With another of the same sort, it is converted. */
bool quantity_is(Bytes text, Bytes amount, Unit unit);
