/* Reads a real file whole; and writes one so that it is never seen half written: the bytes go to a
 * neighbour, which then takes its name. */
#pragma once

#include "base/bytes.h"

#include <stdint.h>
#include <stdio.h>

/* For the caller to free. "-" is standard input. NULL on failure, and errno says why: EFBIG if it
 * has more than `limit` bytes. */
char *whole_file_read(const char *path, uint64_t limit, size_t *length);

/* On failure any old file is as it was, and errno says why. */
bool whole_file_write(const char *path, Bytes bytes);

/* The same for a file that must be new. If the name is taken, even by a dangling link, it fails
 * with EEXIST. */
bool whole_file_create(const char *path, Bytes bytes);

/* Closes a file that grew a line at a time and is open for reading too. If any of it could not be
 * written, it is cut back to its last whole line, and errno says why. */
bool whole_lines_close(FILE *file);
