/* A fuzzer's bytes, read as choices. */
#pragma once

#include "base/bytes.h"

#include <stdio.h>

/* Takes one off the front. 0 when there are no more. */
size_t take_byte(Bytes *rest);

#define TAKE_ONE_OF(array, rest) ((array)[take_byte(rest) % COUNT_OF(array)])

/* One line of a script, without its ending: any command of any profile, or a directive. */
void write_line(FILE *out, Bytes *rest);
