/* Taking text apart into lines, whichever system wrote it. */
#pragma once

#include "base/bytes.h"

/* Takes the next line, without its LF, CRLF or CR, off the front of *rest. False at the end. */
bool lines_next(Bytes *rest, Bytes *line);

/* Without the spaces and tabs at either end. */
Bytes line_trim(Bytes line);

bool line_starts_with(Bytes line, const char *prefix);
bool line_ends_with(Bytes line, const char *suffix);
bool is_blank(char c);
