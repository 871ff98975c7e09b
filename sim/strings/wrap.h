/* Measuring and wrapping text. Widths are terminal columns: a Chinese character is two. */
#pragma once

#include "base/bytes.h"

int text_width(const char *text);

/* The columns that these bytes take once escaped. Counting stops soon after `enough`. */
int bytes_width(Bytes bytes, int enough);

/* Takes one line of at most `width` columns off the front of *rest. False at the end. */
bool text_wrap_next(Bytes *rest, int width, Bytes *line);
int text_wrapped_height(Bytes text, int width);
