/* A byte buffer that doubles when it is full. */
#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((noinline)) static void grow(Buffer *buffer, size_t needed) {
    const size_t capacity = needed > 2 * buffer->capacity ? needed + 64 : 2 * buffer->capacity;
    buffer->data = pool_resize(buffer->pool, buffer->data, buffer->capacity, capacity);
    buffer->capacity = capacity;
}

char *buffer_extend(Buffer *buffer, size_t length) {
    const size_t needed = buffer->length + length;
    if (needed > buffer->capacity) {
        grow(buffer, needed);
    }
    buffer->length = needed;
    return buffer->data + needed - length;
}

void buffer_insert(Buffer *buffer, size_t offset, Bytes bytes) {
    if (bytes.length == 0) {
        return;
    }
    const size_t moved = buffer->length - offset;
    buffer_extend(buffer, bytes.length);
    if (moved > 0) {
        memmove(buffer->data + offset + bytes.length, buffer->data + offset, moved);
    }
    memcpy(buffer->data + offset, bytes.data, bytes.length);
}

void buffer_append(Buffer *buffer, Bytes bytes) {
    if (bytes.length > 0) {
        memcpy(buffer_extend(buffer, bytes.length), bytes.data, bytes.length);
    }
}

void buffer_set(Buffer *buffer, Bytes bytes) {
    buffer->length = 0;
    buffer_append(buffer, bytes);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *const text = pool_alloc(buffer->pool, size);
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    buffer_append(buffer, (Bytes){text, size - 1});
    pool_free(buffer->pool, text, size);
}

Bytes buffer_bytes(const Buffer *buffer) {
    return bytes_slice((Bytes){buffer->data, buffer->length}, 0, buffer->length);
}

void buffer_release(Buffer *buffer) {
    pool_free(buffer->pool, buffer->data, buffer->capacity);
    *buffer = (Buffer){.pool = buffer->pool};
}
