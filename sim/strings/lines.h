/* Taking text apart into lines, whichever system wrote it. */
#pragma once

#include "base/bytes.h"

/* Takes the next line, without its LF, CRLF or CR, off the front of *rest. False at the end. */
bool lines_next(Bytes *rest, Bytes *line);

Bytes without_byte_order_mark(Bytes text);

/* Without the spaces and tabs at either end. */
Bytes line_trim(Bytes line);

static inline bool line_starts_with(Bytes line, const char *prefix) {
    const size_t length = strlen(prefix);
    return line.length >= length && memcmp(line.data, prefix, length) == 0;
}
bool line_ends_with(Bytes line, const char *suffix);

/* Where `part` first stands, or the line's length. */
size_t line_find(Bytes line, const char *part);

static inline bool line_has(Bytes line, const char *part) {
    return line_find(line, part) < line.length;
}

/* Takes the first word off the front of a trimmed line, and leaves the rest trimmed. */
Bytes line_take_word(Bytes *line);

/* Without the double quotes around it, straight or curly, if it has them. */
Bytes without_quotes(Bytes text);

/* The length of a leading "2)" or "2)  1)", as redis-cli numbers an array's items; or of the
 * "2." that its first versions put before a quoted one. */
size_t line_numbering_length(Bytes line);

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}
