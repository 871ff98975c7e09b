/* Taking text apart into lines, whichever system wrote it. */
#pragma once

#include "base/bytes.h"

/* Takes the next line, without its LF, CRLF or CR, off the front of *rest. False at the end. */
bool lines_next(Bytes *rest, Bytes *line);

/* Without the spaces and tabs at either end. */
Bytes line_trim(Bytes line);

static inline bool line_starts_with(Bytes line, const char *prefix) {
    const size_t length = strlen(prefix);
    return line.length >= length && memcmp(line.data, prefix, length) == 0;
}
bool line_ends_with(Bytes line, const char *suffix);

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}
