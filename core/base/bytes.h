/* A borrowed run of bytes. Redis keys and values are binary safe: they may hold NULs, so a
 * length travels with every pointer. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *data;
    size_t length;
} Bytes;

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Borrows a C string. */
Bytes bytes_of(const char *text);

/* The part from `start` up to, but not including, `end`. */
Bytes bytes_slice(Bytes bytes, size_t start, size_t end);

bool bytes_equal(Bytes a, Bytes b);

/* Byte order, a prefix first. Negative, zero or positive, like memcmp. */
int bytes_compare(Bytes a, Bytes b);

/* Whether this is `word` in any ASCII letter case, as command names and options are matched. */
bool bytes_is(Bytes bytes, const char *word);

char ascii_lower(char c);
