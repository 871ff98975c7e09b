/* School arithmetic in base 2^32. */
#include "base/natural.h"

#include <assert.h>
#include <string.h>

enum {
    LIMB_BITS = 32
};

static uint32_t limb(const Natural *n, size_t index) {
    return index < n->count ? n->limbs[index] : 0;
}

static void trim(Natural *n) {
    while (n->count > 0 && n->limbs[n->count - 1] == 0) {
        n->count--;
    }
}

static void carry_out(Natural *n, uint64_t carry) {
    for (; carry > 0; carry >>= LIMB_BITS) {
        assert(n->count < NATURAL_LIMBS);
        n->limbs[n->count++] = (uint32_t)carry;
    }
}

void natural_set(Natural *n, uint64_t value) {
    n->count = 0;
    carry_out(n, value);
}

int natural_bits(const Natural *n) {
    return n->count == 0 ? 0 : (int)n->count * LIMB_BITS - __builtin_clz(n->limbs[n->count - 1]);
}

uint64_t natural_low(const Natural *n) {
    return (uint64_t)limb(n, 1) << LIMB_BITS | limb(n, 0);
}

bool natural_is_less(const Natural *a, const Natural *b) {
    for (size_t i = a->count > b->count ? a->count : b->count; i-- > 0;) {
        if (limb(a, i) != limb(b, i)) {
            return limb(a, i) < limb(b, i);
        }
    }
    return false;
}

void natural_scale(Natural *n, uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    for (size_t i = 0; i < n->count; i++, carry >>= LIMB_BITS) {
        carry += (uint64_t)n->limbs[i] * factor;
        n->limbs[i] = (uint32_t)carry;
    }
    carry_out(n, carry);
}

uint32_t natural_divide(Natural *n, uint32_t divisor) {
    uint64_t rest = 0;
    for (size_t i = n->count; i-- > 0; rest %= divisor) {
        rest = rest << LIMB_BITS | n->limbs[i];
        n->limbs[i] = (uint32_t)(rest / divisor);
    }
    trim(n);
    return (uint32_t)rest;
}

void natural_add(Natural *n, const Natural *other) {
    const size_t count = n->count > other->count ? n->count : other->count;
    uint64_t carry = 0;
    for (size_t i = 0; i < count; i++, carry >>= LIMB_BITS) {
        carry += (uint64_t)limb(n, i) + limb(other, i);
        n->limbs[i] = (uint32_t)carry;
    }
    n->count = count;
    carry_out(n, carry);
}

void natural_subtract(Natural *n, const Natural *smaller) {
    uint64_t borrow = 0;
    for (size_t i = 0; i < n->count; i++) {
        const uint64_t taken = limb(smaller, i) + borrow;
        borrow = taken > n->limbs[i] ? 1 : 0;
        n->limbs[i] -= (uint32_t)taken;
    }
    trim(n);
}

void natural_shift_up(Natural *n, int bits) {
    const size_t whole = n->count == 0 ? 0 : (size_t)bits / LIMB_BITS;
    assert(n->count + whole < NATURAL_LIMBS);
    memmove(n->limbs + whole, n->limbs, n->count * sizeof *n->limbs);
    memset(n->limbs, 0, whole * sizeof *n->limbs);
    n->count += whole;
    natural_scale(n, UINT32_C(1) << bits % LIMB_BITS, 0);
}

bool natural_shift_down(Natural *n, int bits) {
    const size_t whole = (size_t)bits / LIMB_BITS < n->count ? (size_t)bits / LIMB_BITS : n->count;
    bool lost = false;
    for (size_t i = 0; i < whole; i++) {
        lost = lost || n->limbs[i] != 0;
    }
    n->count -= whole;
    memmove(n->limbs, n->limbs + whole, n->count * sizeof *n->limbs);
    return natural_divide(n, UINT32_C(1) << bits % LIMB_BITS) != 0 || lost;
}
