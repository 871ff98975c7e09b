/* The facts of an input that has just ended, by the names in facts.def. */
#pragma once

#include "text/catalogue.h"
#include "world/world.h"

typedef enum {
    FACT_NONE,
#define FACT(name) FACT_##name,
#include "subjects/inputs/facts.def"
#undef FACT
    FACT_COUNT
} Fact;

/* Some facts point into it, so it must stay where it was gathered. */
typedef struct {
    Field at[FACT_COUNT];
    KeyState now;
    Text holds, held, change, rounded_to;
    Text reason; /* for the key's encoding; too long to be a field */
} Facts;

/* At a reply, or at the end of a repeat or a wait. */
void facts_gather(Facts *facts, const Moment *moment, Language language);

/* Whether it is true, above zero, or there at all. */
bool fact_holds(const Facts *facts, Fact fact);

/* With several keys, what is true of the first may be beside the point. */
bool has_one_key(const Request *request);
