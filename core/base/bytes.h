/* A borrowed run of bytes. Redis keys and values are binary safe: they may hold NULs, so a
 * length travels with every pointer. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t length;
} Bytes;

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Borrows a C string. */
static inline Bytes bytes_of(const char *text) {
    return (Bytes){text, strlen(text)};
}

/* The part from `start` up to, but not including, `end`. */
static inline Bytes bytes_slice(Bytes bytes, size_t start, size_t end) {
    return start < end ? (Bytes){bytes.data + start, end - start} : bytes_of("");
}

static inline bool bytes_equal(Bytes a, Bytes b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

/* Byte order, a prefix first. Negative, zero or positive, like memcmp. */
int bytes_compare(Bytes a, Bytes b);

/* Whether this is `word` in any ASCII letter case, as command names and options are matched. */
bool bytes_is(Bytes bytes, const char *word);
bool bytes_is_any(Bytes bytes, const char *const *words, size_t count);

static inline bool ascii_is_printable(char c) {
    return c >= ' ' && c <= '~';
}

static inline char ascii_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}
