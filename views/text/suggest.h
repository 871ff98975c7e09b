/* "Did you mean...?" for a mistyped name. */
#pragma once

#include "base/bytes.h"

/* Start as {.typed = word}, offer every real name, then read `best`. */
typedef struct {
    Bytes typed;
    const char *best; /* NULL if nothing was close */
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *name);
