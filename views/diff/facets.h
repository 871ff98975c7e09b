/* The ways in which two versions can part at one input. */
#pragma once

#include "diff/side.h"

typedef enum {
    FACET_REPLY,
    FACET_LACK,     /* of a command, an option or a setting */
    FACET_ENCODING, /* chosen or converted by this input */
    FACET_CASCADE,
    FACET_TABLE,   /* a rehash that it began */
    FACET_KEYS,    /* how many it added or freed */
    FACET_FIELDS,  /* how many dead ones it freed */
    FACET_FREEING, /* at once, or in the background */
    FACET_COUNT
} Facet;

bool facet_differs(const Outcome *left, const Outcome *right, Facet facet);

/* A command about many keys may have ended on another in each. */
static inline bool are_of_one_key(const Outcome *left, const Outcome *right) {
    return bytes_equal(label_bytes(&left->key), label_bytes(&right->key));
}

/* Whether the replies have the same items in another order, where Redis promises none. */
bool replies_are_reordered(const Outcome *left, const Outcome *right);

/* "encoding", and what one side did in it. A reply may be long, and is the outcome's own. */
const char *facet_name(Facet facet, Language language);
const char *facet_text(const Outcome *outcome, Facet facet, Language language, Text *room);

static inline bool migrations_differ(const Outcome *left, const Outcome *right) {
    return left->migration.is_set != right->migration.is_set ||
           left->migration.bucket != right->migration.bucket;
}

typedef enum {
    LIKENESS_DIFFERENT,    /* in some facet */
    LIKENESS_OTHER_INSIDE, /* in none, but the key is stored, or a bucket moved, otherwise */
    LIKENESS_SAME
} Likeness;

Likeness likeness_of(const Outcome *left, const Outcome *right);
