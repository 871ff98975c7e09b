/* Short pieces of display text, passed by value so that nothing needs freeing. What does not fit
 * is dropped at a character boundary. Widths are terminal columns: a Chinese character is two. */
#pragma once

#include "strings/wrap.h"

#include <stdint.h>

typedef struct {
    char s[768];
} Text;

Text text_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
void text_append(Text *text, const char *more);

/* Anyone's bytes: escaped, and cut to `width` columns with a mark. */
Text text_cut(Bytes bytes, int width);

/* The same for a key or a member, where an empty one must still be seen. */
Text text_name(Bytes bytes, int width);

/* 12,345 */
Text text_number(int64_t value);
Text text_score(double score);

/* A length of time in the unit that suits it: "40 ms", "1.25 s", "3 h". */
Text text_span(int64_t ms);

/* "900 B", "1.25 KiB", "12.5 MiB" */
Text text_size(uint64_t bytes);

/* A time of day: "2026-01-01 00:00:00 UTC". */
Text text_date(int64_t unix_ms);

/* A time since the world started: "0.04 s", "1.25 s". */
Text text_instant(int64_t ms);
