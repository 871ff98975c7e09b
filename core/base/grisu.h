/* Grisu2, from Florian Loitsch's "Printing Floating-Point Numbers Quickly and Accurately with
 * Integers" (2010). Redis 7.2 prints scores with it.
 *
 * Its digits always read back as the same double, and are nearly always the fewest that do. The
 * exceptions reach replies and listpacks (1e23 is 99999999999999990000000), so the C library's
 * shortest digits would not do here. */
#pragma once

/* The number digits × 10^exponent. */
typedef struct {
    char digits[20]; /* a C string */
    int count;
    int exponent;
} Decimal;

/* `value` must be finite and above 0. */
Decimal grisu_decimal(double value);
