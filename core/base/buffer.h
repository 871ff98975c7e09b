/* A growing run of bytes in a pool, for replies and other working text. */
#pragma once

#include "base/arena.h"
#include "base/bytes.h"

typedef struct {
    Pool *pool;
    char *data;
    size_t length;
    size_t capacity;
} Buffer;

/* Lengthens it by `length` bytes, which must be above 0, and returns them to be filled. */
char *buffer_extend(Buffer *buffer, size_t length);

void buffer_insert(Buffer *buffer, size_t offset, Bytes bytes);
void buffer_append(Buffer *buffer, Bytes bytes);
void buffer_set(Buffer *buffer, Bytes bytes);
void buffer_format(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
Bytes buffer_bytes(const Buffer *buffer);

/* Frees the bytes. The buffer is then empty and can be used again. */
void buffer_release(Buffer *buffer);
