/* The closed sets of words that can be an answer. terms.def lists them. */
#pragma once

#include "text/catalogue.h"

typedef enum {
    TERMS_ALONE,
    TERMS_STRING_ENCODING,
    TERMS_ENCODING,
    TERMS_TYPE,
    TERMS_EXPIRED_BY,
    TERMS_CYCLE_END,
    TERMS_TIMER,
    TERMS_WAKE,
    TERMS_SOURCE,
    TERMS_FSYNC,
    TERMS_TABLE,
    TERMS_OUTCOME
} TermFamily;

typedef struct {
    TermFamily family;
    const char *word; /* as an event or a reply has it */
    const char *shown[LANGUAGE_COUNT];
    const char *others; /* separated by | */
} Term;

extern const Term TERMS[];
extern const size_t TERM_COUNT;

/* NULL if it is none of them. */
const Term *term_named(Bytes word);

/* Whether tidied text is any of its names. */
bool term_is(const Term *term, Bytes text);
