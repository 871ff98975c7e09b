/* A whole number of many bits, with only the arithmetic that extended.c needs. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    /* Enough for the longest number that Redis parses, scaled by the smallest power of ten. */
    NATURAL_LIMBS = 1400
};

/* Give it a value with natural_set before anything else. */
typedef struct {
    size_t count;                  /* the highest limb is never 0 */
    uint32_t limbs[NATURAL_LIMBS]; /* the lowest first */
} Natural;

void natural_set(Natural *n, uint64_t value);
int natural_bits(const Natural *n);
uint64_t natural_low(const Natural *n); /* its lowest 64 bits */
bool natural_is_less(const Natural *a, const Natural *b);

/* n = n * factor + addend. */
void natural_scale(Natural *n, uint32_t factor, uint32_t addend);

/* Returns the remainder. */
uint32_t natural_divide(Natural *n, uint32_t divisor);

void natural_add(Natural *n, const Natural *other);
void natural_subtract(Natural *n, const Natural *smaller);
void natural_shift_up(Natural *n, int bits);

/* Returns whether any bit that fell off was a one. */
bool natural_shift_down(Natural *n, int bits);
