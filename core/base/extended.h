/* The 80-bit float of x86, worked in integers.
 *
 * Redis adds in C's long double for INCRBYFLOAT, and prints 17 decimals, enough to show the
 * rounding. That type has 64 significant bits on x86-64, but 53 or 113 on Arm and in a browser.
 * keystep prints the digits of an x86-64 server wherever it runs. */
#pragma once

#include "base/numbers.h"

/* significand * 2^exponent. Zero is 0. */
typedef struct {
    uint64_t significand;
    int exponent;
    bool is_negative, is_infinite;
} Extended;

/* What strtold takes whole, but for leading space, NaN, and what overflows or rounds to nothing. */
bool extended_parse(Bytes text, Extended *value);

/* Of a finite value: 17 decimals, less their trailing zeros. */
Bytes extended_text(Extended value, LongDigits *digits);

Extended extended_of_double(double finite);

/* The result is infinite if an operand is, or if it overflows. */
Extended extended_add(Extended a, Extended b);
Extended extended_times(Extended value, uint32_t factor);

typedef enum {
    ROUND_TOWARD_ZERO,
    ROUND_UP
} Rounding;

/* Returns false if it does not fit. */
bool extended_to_integer(Extended value, Rounding rounding, int64_t *integer);
