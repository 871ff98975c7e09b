/* Nothing is allocated on a client's say-so: a length is only a promise, and is waited for. */
#include "serve/request_reader.h"

#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

static RequestKind malformed(RequestReader *reader, const char *error) {
    (void)snprintf(reader->error, sizeof reader->error, "%s", error);
    return REQUEST_MALFORMED;
}

/* The line at the front of `rest`, up to `end`. False if that has not come yet. */
static bool line_of(Bytes rest, char end, Bytes *line) {
    const char *const found = memchr(
        rest.data, end, rest.length <= REQUEST_LINE_MAX ? rest.length : REQUEST_LINE_MAX + 1);
    *line = (Bytes){rest.data, found == NULL ? 0 : (size_t)(found - rest.data)};
    return found != NULL;
}

static RequestKind wait_for_line(RequestReader *reader, Bytes rest, const char *too_big) {
    return rest.length > REQUEST_LINE_MAX + 1 ? malformed(reader, too_big) : REQUEST_INCOMPLETE;
}

/* A header is a type byte, a number, a CR and one byte more. */
static bool header_of(Bytes rest, Bytes *line) {
    if (rest.length >= 4 && rest.data[2] == '\r' && rest.data[0] != '\r' && rest.data[1] != '\r') {
        *line = (Bytes){rest.data, 2}; /* most have one digit */
        return true;
    }
    return line_of(rest, '\r', line) && line->length + 2 <= rest.length;
}

static RequestKind read_bulks(RequestReader *reader, Bytes received) {
    for (; reader->bulks_left > 0; reader->bulks_left--) {
        const Bytes rest = bytes_slice(received, reader->length, received.length);
        Bytes line;
        int64_t length = 0;
        if (!header_of(rest, &line)) {
            return wait_for_line(reader, rest, "too big bulk count string");
        }
        if (rest.data[0] != '$') {
            const bool breaks_line =
                rest.data[0] == '\r' || rest.data[0] == '\n' || rest.data[0] == '\0';
            (void)snprintf(reader->error, sizeof reader->error, "expected '$', got '%c'",
                           breaks_line ? ' ' : rest.data[0]);
            return REQUEST_MALFORMED;
        }
        if (!integer_parse(bytes_slice(line, 1, line.length), &length) || length < 0 ||
            length > REQUEST_BULK_MAX) {
            return malformed(reader, "invalid bulk length");
        }
        const size_t whole = line.length + 2 + (size_t)length + 2;
        if (rest.length < whole) {
            return REQUEST_INCOMPLETE;
        }
        reader->length += whole;
    }
    return REQUEST_RESP;
}

RequestKind request_read(RequestReader *reader, Bytes received) {
    Bytes line;
    if (received.length == 0) {
        return REQUEST_INCOMPLETE;
    }
    if (received.data[0] != '*') {
        if (!line_of(received, '\n', &line)) {
            return wait_for_line(reader, received, "too big inline request");
        }
        reader->length = line.length + 1;
        return REQUEST_INLINE;
    }
    if (reader->length == 0) {
        if (!header_of(received, &line)) {
            return wait_for_line(reader, received, "too big mbulk count string");
        }
        if (!integer_parse(bytes_slice(line, 1, line.length), &reader->bulks_left) ||
            reader->bulks_left > INT32_MAX) {
            return malformed(reader, "invalid multibulk length");
        }
        reader->length = line.length + 2;
        if (reader->bulks_left <= 0) {
            return REQUEST_EMPTY;
        }
    }
    return read_bulks(reader, received);
}
