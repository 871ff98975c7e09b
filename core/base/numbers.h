/* Numbers as text, by Redis's rules. They decide encodings as well as replies: only text that
 * prints back unchanged may be stored as a machine integer. */
#pragma once

#include "base/bytes.h"

#include <stdint.h>

/* Room for any integer or score as text. */
typedef struct {
    char text[40];
} Digits;

/* Room for the longest float that Redis reads or prints. */
typedef struct {
    char text[5 * 1024];
} LongDigits;

/* Accepts canonical integers only: "-0", "007", "+1" and " 1" are not. */
bool integer_parse(Bytes text, int64_t *value);
/* As strtoll reads one: those pass too, and so does an empty text, but not a leading space. */
bool integer_parse_loosely(Bytes text, int64_t *value);
Bytes integer_text(int64_t value, Digits *digits);

/* A client's count as a size. Where sizes are 32 bits, a larger count stays "more than there can
 * be". */
static inline size_t size_saturated(uint64_t count) {
    return count < SIZE_MAX ? (size_t)count : SIZE_MAX;
}

/* Returns false, leaving *sum alone, if a + b does not fit. */
bool integer_add(int64_t a, int64_t b, int64_t *sum);

/* A score: any number that fits a double, or an infinity. */
bool score_parse(Bytes text, double *value);

/* One end of a score range. Laxer than a score: leading spaces, overflow and "" pass. */
bool score_bound_parse(Bytes text, double *value);

/* Whether it is free of what only strtod takes: a leading space, and hexadecimal. */
bool score_is_decimal(Bytes text);

/* Digits that read back as the same double, chosen and laid out as Redis 7.2 does. */
Bytes score_text(double value, Digits *digits);

/* The same with all 17 digits, as earlier versions print it: 0.1 is 0.10000000000000001. */
Bytes score_text_in_full(double value, Digits *digits);
