/* Each operation is done exactly, on whole numbers, and then rounded once. */
#include "base/extended.h"

#include "base/natural.h"

#include <math.h>

enum {
    PRECISION = 64,
    LOWEST_EXPONENT = -16445, /* of the smallest value's one bit */
    TOO_MANY_BITS = 16385,    /* before the point */
    DECIMAL_REACH = 4960,     /* no value is as far from 1 as 10 to this, either way */
    EXPONENT_CAP = 100000,
    DECIMALS = 17
};

/* Divides by 2^bits, to the nearest; a tie goes to the even one. `is_inexact` says that the true
 * value is a little more than `n`. */
static void round_off(Natural *n, int bits, bool is_inexact) {
    const bool has_rest = natural_shift_down(n, bits - 1) || is_inexact;
    const bool has_half = natural_shift_down(n, 1);
    natural_scale(n, 1, has_half && (has_rest || natural_low(n) % 2 == 1) ? 1 : 0);
}

/* The nearest value to n * 2^exponent. */
static Extended nearest(Natural *n, int exponent, bool is_inexact, bool is_negative) {
    int excess = natural_bits(n) - PRECISION;
    excess = exponent + excess < LOWEST_EXPONENT ? LOWEST_EXPONENT - exponent : excess;
    if (excess > 0) {
        round_off(n, excess, is_inexact);
        exponent += excess;
    }
    if (natural_bits(n) > PRECISION) { /* rounding up carried all the way */
        natural_shift_down(n, 1);
        exponent++;
    }
    return (Extended){.significand = natural_low(n),
                      .exponent = n->count == 0 ? 0 : exponent,
                      .is_negative = is_negative,
                      .is_infinite = n->count > 0 && natural_bits(n) + exponent >= TOO_MANY_BITS};
}

/* The nearest to n * 10^power, which is n * 5^power * 2^power. */
static Extended nearest_decimal(Natural *n, int power, bool is_negative) {
    /* A division by 5 costs under 7/3 bits, and the quotient must keep more than the precision. */
    const int headroom = power < 0 ? PRECISION + 3 + 7 * -power / 3 : 0;
    natural_shift_up(n, headroom);
    bool is_inexact = false;
    for (int left = power < 0 ? -power : power; left > 0;) {
        uint32_t fives = 1;
        for (; left > 0 && fives <= UINT32_MAX / 5; left--) {
            fives *= 5;
        }
        if (power < 0) {
            is_inexact = natural_divide(n, fives) != 0 || is_inexact;
        } else {
            natural_scale(n, fives, 0);
        }
    }
    return nearest(n, power - headroom, is_inexact, is_negative);
}

static bool take(Bytes *text, char lower) {
    const bool is_there = text->length > 0 && ascii_lower(text->data[0]) == lower;
    *text = bytes_slice(*text, is_there ? 1 : 0, text->length);
    return is_there;
}

/* Returns whether it is a minus. */
static bool take_sign(Bytes *text) {
    return !take(text, '+') && take(text, '-');
}

/* Appends digits to `n`, and returns how many there were. */
static int take_digits(Bytes *text, uint32_t base, Natural *n) {
    int count = 0;
    for (; text->length > 0; count++, *text = bytes_slice(*text, 1, text->length)) {
        const char *const digits = "0123456789abcdef";
        const char *const found = memchr(digits, ascii_lower(text->data[0]), base);
        if (found == NULL) {
            break;
        }
        natural_scale(n, base, (uint32_t)(found - digits));
    }
    return count;
}

static bool take_exponent(Bytes *text, int *power) {
    const bool is_negative = take_sign(text);
    Natural n;
    natural_set(&n, 0);
    const int count = take_digits(text, 10, &n);
    *power = n.count > 1 || natural_low(&n) > EXPONENT_CAP ? EXPONENT_CAP : (int)natural_low(&n);
    *power = is_negative ? -*power : *power;
    return count > 0;
}

bool extended_parse(Bytes text, Extended *value) {
    if (text.length >= sizeof(LongDigits)) {
        return false;
    }
    const bool is_negative = take_sign(&text);
    *value = (Extended){.is_negative = is_negative};
    if (bytes_is(text, "inf") || bytes_is(text, "infinity")) {
        value->is_infinite = true;
        return true;
    }
    const bool is_hex = text.length > 2 && bytes_is(bytes_slice(text, 0, 2), "0x");
    text = bytes_slice(text, is_hex ? 2 : 0, text.length);
    Natural n;
    natural_set(&n, 0);
    const int whole = take_digits(&text, is_hex ? 16 : 10, &n);
    const int fraction = take(&text, '.') ? take_digits(&text, is_hex ? 16 : 10, &n) : 0;
    int power = 0;
    if (whole + fraction == 0 ||
        (take(&text, is_hex ? 'p' : 'e') && !take_exponent(&text, &power)) || text.length > 0) {
        return false;
    }
    if (n.count == 0) {
        return true;
    }
    const int magnitude = natural_bits(&n) * 30103 / 100000 + power - fraction; /* in digits */
    if (!is_hex && (magnitude > DECIMAL_REACH || magnitude < -DECIMAL_REACH)) {
        return false;
    }
    *value = is_hex ? nearest(&n, power - 4 * fraction, false, is_negative)
                    : nearest_decimal(&n, power - fraction, is_negative);
    return !value->is_infinite && value->significand != 0;
}

Bytes extended_text(Extended value, LongDigits *digits) {
    Natural n;
    natural_set(&n, value.significand);
    natural_scale(&n, 1000000000, 0); /* by 10^DECIMALS, in two steps */
    natural_scale(&n, 100000000, 0);
    if (value.exponent < 0) {
        round_off(&n, -value.exponent, false);
    } else {
        natural_shift_up(&n, value.exponent);
    }
    const bool has_sign = value.is_negative && n.count > 0;
    char *const end = digits->text + sizeof digits->text - 1;
    char *start = end;
    *end = '\0';
    for (int place = -DECIMALS; place <= 0 || n.count > 0; place++) {
        if (place == 0 && start < end) {
            *--start = '.';
        }
        const uint32_t digit = natural_divide(&n, 10);
        if (digit > 0 || place >= 0 || start < end) {
            *--start = (char)('0' + digit);
        }
    }
    if (has_sign) {
        *--start = '-';
    }
    return (Bytes){start, (size_t)(end - start)};
}

Extended extended_of_double(double finite) {
    int exponent = 0;
    const double fraction = frexp(fabs(finite), &exponent);
    return (Extended){.significand = (uint64_t)ldexp(fraction, PRECISION),
                      .exponent = exponent - PRECISION,
                      .is_negative = finite < 0};
}

Extended extended_add(Extended a, Extended b) {
    if (a.is_infinite || b.is_infinite) {
        return a.is_infinite ? a : b;
    }
    const int exponent = a.exponent < b.exponent ? a.exponent : b.exponent;
    Natural of_a;
    Natural of_b;
    natural_set(&of_a, a.significand);
    natural_set(&of_b, b.significand);
    natural_shift_up(&of_a, a.exponent - exponent);
    natural_shift_up(&of_b, b.exponent - exponent);
    const bool b_leads = natural_is_less(&of_a, &of_b);
    Natural *const sum = b_leads ? &of_b : &of_a;
    (a.is_negative == b.is_negative ? natural_add : natural_subtract)(sum, b_leads ? &of_a : &of_b);
    return nearest(sum, exponent, false, b_leads ? b.is_negative : a.is_negative);
}

Extended extended_times(Extended value, uint32_t factor) {
    Natural n;
    natural_set(&n, value.significand);
    natural_scale(&n, factor, 0);
    return value.is_infinite ? value : nearest(&n, value.exponent, false, value.is_negative);
}

bool extended_to_integer(Extended value, Rounding rounding, int64_t *integer) {
    Natural n;
    natural_set(&n, value.significand);
    if (value.exponent >= 0) {
        natural_shift_up(&n, value.exponent);
    } else if (natural_shift_down(&n, -value.exponent) && rounding == ROUND_UP &&
               !value.is_negative) {
        natural_scale(&n, 1, 1);
    }
    if (value.is_infinite || natural_bits(&n) >= PRECISION) {
        return false;
    }
    *integer = value.is_negative ? -(int64_t)natural_low(&n) : (int64_t)natural_low(&n);
    return true;
}
