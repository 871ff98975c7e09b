/* Makes anyone's bytes safe to show. Printable UTF-8 passes; control characters, invisible
 * formatting characters and broken UTF-8 become \xNN, so a key can never drive the terminal. */
#pragma once

#include "base/bytes.h"

#include <stdio.h>

typedef struct {
    char text[17]; /* at worst four bytes, each as \xNN */
} Escaped;

/* Takes one character off the front of *rest, which must not be empty. */
Escaped escape_next(Bytes *rest);

/* Takes all that needs no escaping off the front of *rest. That may be nothing. */
Bytes escape_take_passing(Bytes *rest);

/* How many bytes at the front are printable ASCII: each passes, and takes one column. */
size_t plain_length(Bytes bytes);

void escape_print(FILE *out, Bytes bytes);
