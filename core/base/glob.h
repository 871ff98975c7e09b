/* The patterns of KEYS and CONFIG GET: * ? [abc] [^a-c] and \ to escape. */
#pragma once

#include "base/bytes.h"

typedef enum {
    GLOB_EXACT_CASE,
    GLOB_ANY_CASE
} GlobCase;

bool glob_match(Bytes pattern, Bytes text, GlobCase letter_case);
