/* Parsing and printing numbers. The C library and grisu.c do the hard parts; this file adds Redis's
 * rules about what is accepted and how it is laid out. */
#include "base/numbers.h"

#include "base/grisu.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool integer_parse(Bytes text, int64_t *value) {
    const bool negative = text.length > 0 && text.data[0] == '-';
    const size_t first = negative ? 1 : 0;
    const size_t count = text.length - first;
    if (count == 0 || count > 19 || (text.data[first] == '0' && text.length > 1)) {
        return false;
    }
    uint64_t magnitude = 0; /* 19 digits always fit */
    for (size_t i = first; i < text.length; i++) {
        if (text.data[i] < '0' || text.data[i] > '9') {
            return false;
        }
        magnitude = magnitude * 10 + (uint64_t)(text.data[i] - '0');
    }
    if (magnitude > (uint64_t)INT64_MAX + first) {
        return false;
    }
    *value = (int64_t)(negative ? 0 - magnitude : magnitude);
    return true;
}

Bytes integer_text(int64_t value, Digits *digits) {
    char *const end = digits->text + sizeof digits->text - 1;
    char *start = end;
    *end = '\0';
    uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        *--start = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude > 0);
    if (value < 0) {
        *--start = '-';
    }
    return (Bytes){start, (size_t)(end - start)};
}

bool integer_add(int64_t a, int64_t b, int64_t *sum) {
    if (b > 0 ? a > INT64_MAX - b : a < INT64_MIN - b) {
        return false;
    }
    *sum = a + b;
    return true;
}

/* strtod wants a C string. */
static bool terminate(Bytes text, LongDigits *copy) {
    if (text.length >= sizeof copy->text) {
        return false;
    }
    memcpy(copy->text, text.data, text.length);
    copy->text[text.length] = '\0';
    return true;
}

static bool starts_like_a_number(Bytes text) {
    return text.length > 0 && !isspace((unsigned char)text.data[0]);
}

bool integer_parse_loosely(Bytes text, int64_t *value) {
    LongDigits copy;
    if (!terminate(text, &copy) || (text.length > 0 && !starts_like_a_number(text))) {
        return false;
    }
    char *end = NULL;
    errno = 0;
    *value = strtoll(copy.text, &end, 10);
    return *end == '\0' && errno != ERANGE;
}

bool score_parse(Bytes text, double *value) {
    int64_t whole = 0;
    if (integer_parse(text, &whole)) { /* most are, and the conversion rounds as strtod does */
        *value = (double)whole;
        return true;
    }
    errno = 0;
    return starts_like_a_number(text) && memchr(text.data, '\0', text.length) == NULL &&
           score_bound_parse(text, value) && !(errno == ERANGE && (isinf(*value) || *value == 0));
}

bool score_bound_parse(Bytes text, double *value) {
    LongDigits copy;
    if (!terminate(text, &copy)) {
        return false;
    }
    char *end = NULL;
    *value = strtod(copy.text, &end);
    return *end == '\0' && !isnan(*value);
}

bool score_is_decimal(Bytes text) {
    return text.length == 0 ||
           (starts_like_a_number(text) && memchr(text.data, 'x', text.length) == NULL &&
            memchr(text.data, 'X', text.length) == NULL);
}

/* Plain notation unless that needs a long run of zeros, or of decimals. */
static void lay_out(const Decimal *decimal, const char *sign, Digits *out) {
    static const char ZEROS[] = "0000000";
    const char *const digits = decimal->digits;
    const int whole = decimal->count + decimal->exponent; /* digits before the point */
    const size_t room = sizeof out->text;
    if (decimal->exponent > 7 || (decimal->exponent <= -7 && abs(whole - 1) >= 4)) {
        (void)snprintf(out->text, room, "%s%c%s%se%+d", sign, digits[0],
                       decimal->count > 1 ? "." : "", digits + 1, whole - 1);
    } else if (decimal->exponent >= 0) {
        (void)snprintf(out->text, room, "%s%s%.*s", sign, digits, decimal->exponent, ZEROS);
    } else if (whole > 0) {
        (void)snprintf(out->text, room, "%s%.*s.%.17s", sign, whole, digits, digits + whole);
    } else {
        (void)snprintf(out->text, room, "%s0.%.*s%s", sign, -whole, ZEROS, digits);
    }
}

Bytes score_text(double value, Digits *digits) {
    if (isinf(value)) {
        return bytes_of(value > 0 ? "inf" : "-inf");
    }
    if (value == 0) {
        return bytes_of(signbit(value) ? "-0" : "0");
    }
    if (fabs(value) <= 0x1p62 && value == trunc(value)) {
        return integer_text((int64_t)value, digits);
    }
    const Decimal decimal = grisu_decimal(fabs(value));
    lay_out(&decimal, value < 0 ? "-" : "", digits);
    return bytes_of(digits->text);
}

Bytes score_text_in_full(double value, Digits *digits) {
    return (Bytes){digits->text,
                   (size_t)snprintf(digits->text, sizeof digits->text, "%.17g", value)};
}
