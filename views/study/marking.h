/* Whether a person's answer agrees with the engine's, for predictions, drills and homework alike.
 * docs/homework.md has the rules. */
#pragma once

#include "study/quantity.h"
#include "study/terms.h"

typedef enum {
    KEY_TOO_LONG, /* for anything but an exact copy */
    KEY_YES_OR_NO,
    KEY_NUMBER,
    KEY_TERM,
    KEY_TEXT,
    KEY_REPLY /* in RESP */
} KeyForm;

/* What is right. */
typedef struct {
    KeyForm form;
    char bytes[sizeof(Text)];
    size_t length;
    Unit unit;      /* of its numbers */
    bool is_termed; /* a reply whose strings are Redis's own words, rather than somebody's data */
    size_t loose;   /* a reply whose items may change places in runs of so many; or 0 */
} AnswerKey;

AnswerKey answer_key(KeyForm form, Bytes value);

bool key_accepts(const AnswerKey *key, Bytes typed);
