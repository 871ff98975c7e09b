/* The patterns of KEYS and CONFIG GET: * ? [abc] [^a-c] and \ to escape. */
#pragma once

#include "base/bytes.h"

typedef enum {
    GLOB_EXACT_CASE,
    GLOB_ANY_CASE
} GlobCase;

bool glob_match(Bytes pattern, Bytes text, GlobCase letter_case);

enum {
    GLOB_TRACED = 64
};

/* How the pattern lay over the start of the text: in the end, or on its best attempt. */
typedef struct {
    size_t owner[GLOB_TRACED]; /* for each byte, the offset of the element that took it */
    size_t taken;              /* how many bytes were */
    size_t stuck_at;           /* the offset of the element that failed, if one did */
} GlobTrace;

bool glob_explain(Bytes pattern, Bytes text, GlobTrace *trace);

/* The offset of the element after the one at `at`. */
size_t glob_next_element(Bytes pattern, size_t at);
