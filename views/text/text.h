/* Short pieces of display text, passed by value so that nothing needs freeing. What does not fit
 * is dropped at a character boundary. Widths are terminal columns: a Chinese character is two. */
#pragma once

#include "strings/wrap.h"

#include <stdint.h>

typedef struct {
    char s[768];
} Text;

Text text_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
Text text_of_string(const char *string);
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

/* Writes a Text piece by piece, with no copy of each piece and no search for the end. */
typedef struct {
    Text *text;
    size_t length;
} Pen;

/* Empties the text, which need not have been initialised. */
static inline Pen pen_start(Text *text) {
    text->s[0] = '\0';
    return (Pen){text, 0};
}

/* What text_append, text_name and text_number would give. */
void pen_write(Pen *pen, Bytes more);
void pen_write_name(Pen *pen, Bytes bytes, int width);
void pen_write_number(Pen *pen, int64_t value);
