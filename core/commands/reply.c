/* RESP: one type byte, a line, and for a bulk string its bytes after that. */
#include "commands/reply.h"

#include "base/numbers.h"
#include "base/resp.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void insert_line(Buffer *reply, size_t at, const char *type, Bytes text) {
    const size_t length = 1 + text.length + strlen("\r\n");
    const size_t moved = reply->length - at;
    char *const line = buffer_extend(reply, length) - moved;
    if (moved > 0) {
        memmove(line + length, line, moved);
    }
    line[0] = type[0];
    memcpy(line + 1, text.data, text.length);
    line[length - 2] = '\r';
    line[length - 1] = '\n';
}

static void insert_number(Buffer *reply, size_t at, const char *type, int64_t value) {
    Digits digits;
    insert_line(reply, at, type, integer_text(value, &digits));
}

void reply_status(Buffer *reply, const char *status) {
    insert_line(reply, reply->length, "+", bytes_of(status));
}

void reply_integer(Buffer *reply, int64_t value) {
    insert_number(reply, reply->length, ":", value);
}

void reply_count(Buffer *reply, uint64_t count) {
    reply_integer(reply, (int64_t)count);
}

static void add_string(Buffer *reply, const char *type, Bytes bytes) {
    insert_number(reply, reply->length, type, (int64_t)bytes.length);
    buffer_append(reply, bytes);
    buffer_append(reply, bytes_of("\r\n"));
}

void reply_bulk(Buffer *reply, Bytes bytes) {
    add_string(reply, "$", bytes);
}

void reply_field(Buffer *reply, const char *name, const char *text) {
    reply_bulk(reply, bytes_of(name));
    reply_bulk(reply, bytes_of(text));
}

void reply_double(Buffer *reply, Bytes digits) {
    add_string(reply, ",", digits);
}

void reply_nil(Buffer *reply) {
    insert_number(reply, reply->length, "$", -1);
}

void reply_nil_array(Buffer *reply) {
    insert_number(reply, reply->length, "*", -1);
}

void reply_array(Buffer *reply, size_t count) {
    reply_array_at(reply, reply->length, count);
}

void reply_words(Buffer *reply, const Bytes *words, size_t count) {
    reply_array(reply, count);
    for (size_t i = 0; i < count; i++) {
        reply_bulk(reply, words[i]);
    }
}

void reply_text(Buffer *reply, Buffer *text) {
    reply_bulk(reply, buffer_bytes(text));
    buffer_release(text);
}

void reply_report(Buffer *reply, Buffer *text) {
    buffer_insert(text, 0, bytes_of(RESP_TEXT_FORMAT));
    add_string(reply, "=", buffer_bytes(text));
    buffer_release(text);
}

void reply_header_at(Buffer *reply, size_t start, ArrayKind kind, size_t count) {
    insert_number(reply, start, (const char[]){(char)kind, '\0'}, (int64_t)count);
}

void reply_header(Buffer *reply, ArrayKind kind, size_t count) {
    reply_header_at(reply, reply->length, kind, count);
}

void reply_array_at(Buffer *reply, size_t start, size_t count) {
    reply_header_at(reply, start, ARRAY_PLAIN, count);
}

void reply_members_at(Buffer *reply, size_t start, size_t count, bool are_paired) {
    reply_header_at(reply, start, are_paired ? ARRAY_PAIRS : ARRAY_PLAIN,
                    are_paired ? 2 * count : count);
}

bool reply_error(Buffer *reply, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *const text = pool_alloc(reply->pool, size);
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    /* An error is one line, and may quote a client's text. */
    for (char *end = strpbrk(text, "\r\n"); end != NULL; end = strpbrk(end, "\r\n")) {
        *end = ' ';
    }
    insert_line(reply, reply->length, "-", bytes_of(text));
    pool_free(reply->pool, text, size);
    return false;
}
