/* Reads bytes that cannot be trusted. A read past the end gives nothing and marks the reader as
 * failed for good, so a parser may go on and check once. */
#pragma once

#include "base/bytes.h"
#include "base/endian.h"

/* Start as {.rest = bytes}. */
typedef struct {
    Bytes rest;
    bool failed;
    bool ran_out; /* the first failure was a read past the end */
} Reader;

/* Returns whether all is still well. */
static inline bool reader_require(Reader *reader, bool condition) {
    reader->failed = reader->failed || !condition;
    return !reader->failed;
}

static inline Bytes reader_take(Reader *reader, uint64_t wanted) {
    reader->ran_out = reader->ran_out || (!reader->failed && wanted > reader->rest.length);
    const size_t length =
        reader_require(reader, wanted <= reader->rest.length) ? (size_t)wanted : 0;
    const Bytes taken = bytes_slice(reader->rest, 0, length);
    reader->rest = bytes_slice(reader->rest, length, reader->rest.length);
    return taken;
}

static inline uint64_t reader_le(Reader *reader, size_t width) {
    const Bytes taken = reader_take(reader, width);
    return read_le((const uint8_t *)taken.data, taken.length);
}

static inline uint64_t reader_be(Reader *reader, size_t width) {
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++) {
        value = value << 8 | reader_le(reader, 1);
    }
    return value;
}

static inline int64_t reader_signed(Reader *reader, size_t width) {
    return sign_extend(reader_le(reader, width), 8 * width);
}
