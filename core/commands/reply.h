/* Writing replies, as the drafts that protocol.h describes. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

void reply_status(Buffer *reply, const char *status);
void reply_integer(Buffer *reply, int64_t value);
void reply_count(Buffer *reply, uint64_t count);
void reply_bulk(Buffer *reply, Bytes bytes);

void reply_double(Buffer *reply, Bytes digits);

void reply_nil(Buffer *reply);
void reply_nil_array(Buffer *reply);

/* The header. `count` replies must follow. */
void reply_array(Buffer *reply, size_t count);

/* The arrays that RESP3 tells apart. Each counts its items as RESP2 does: a pair is two. */
typedef enum {
    ARRAY_PLAIN = '*',
    ARRAY_MAP = '%',
    ARRAY_SET = '~',
    ARRAY_PAIRS = '&',
    ARRAY_PUSH = '>'
} ArrayKind;

void reply_header(Buffer *reply, ArrayKind kind, size_t count);

/* The header for `count` members, each followed by its score or value if `are_paired`. */
void reply_members_at(Buffer *reply, size_t start, size_t count, bool are_paired);

/* One pair of a map whose value is a string. */
void reply_field(Buffer *reply, const char *name, const char *text);

/* An array of strings, which is also how a command is written. */
void reply_words(Buffer *reply, const Bytes *words, size_t count);

/* A string that was built up in a buffer, which this releases. */
void reply_text(Buffer *reply, Buffer *text);

/* The same for lines that a person is to read, which redis-cli prints as they are. */
void reply_report(Buffer *reply, Buffer *text);

/* For an array whose length is known only afterwards: `start` is the reply's length from before
 * the first item. */
void reply_array_at(Buffer *reply, size_t start, size_t count);
void reply_header_at(Buffer *reply, size_t start, ArrayKind kind, size_t count);

/* The text starts with its code, such as "ERR ". Always returns false, so that a check can end
 * with `return ok || reply_error(...)`. */
bool reply_error(Buffer *reply, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The arguments for a "%.*s" that quotes a client's text, or only its start. */
#define QUOTED(bytes) (int)(bytes).length, (bytes).data
#define QUOTED_START(bytes) ((bytes).length < 128 ? (int)(bytes).length : 128), (bytes).data
