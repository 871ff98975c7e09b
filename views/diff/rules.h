/* A rule knows one way in which versions differ. It looks at what the two engines did and at what
 * their profiles say of that, and either explains it or passes. Most write a clause for each side,
 * so that one rule serves every pair of versions, in either order. */
#pragma once

#include "diff/facets.h"
#include "text/problem_text.h"

/* What the two pictures should be of, to show what a sentence says. */
typedef enum {
    SIGHT_AT_REST, /* whatever the player would show at the reply */
    SIGHT_VALUE,
    SIGHT_OBJECT, /* the blocks that the key takes */
    SIGHT_TABLE,
    SIGHT_FIELDS,
    SIGHT_KEYS
} Sight;

typedef struct {
    Text sentence; /* empty if the rule passes */
    Sight sight;
    bool is_shallow; /* it says what happened; the cause may lie in an earlier input */
} Reason;

/* One side of an input, with the other to compare it with. */
typedef struct {
    const Outcome *own, *other;
    const Input *input;
    Language language;
} Pair;

typedef Reason Rule(const Pair *pair);

/* What `own` does, starting with its name and with no full stop. */
typedef Text Clause(const Pair *pair);

static inline Pair pair_turned(const Pair *pair) {
    return (Pair){pair->other, pair->own, pair->input, pair->language};
}

static inline bool pair_differs(const Pair *pair, Facet facet) {
    return facet_differs(pair->own, pair->other, facet);
}

static inline bool pair_runs(const Pair *pair, void (*handler)(struct Call *call)) {
    return outcome_runs(pair->own, handler) || outcome_runs(pair->other, handler);
}

/* CLAUSE(pair, MSG_X, ...) has the side's name as {1}, and up to three arguments after it. */
#define CLAUSE(pair, id, ...) SAY((pair)->language, id, (pair)->own->profile->title, __VA_ARGS__)

/* "One does this; the other does that." */
static inline Reason contrast(const Pair *pair, Clause *clause, Sight sight) {
    const Pair turned = pair_turned(pair);
    return (Reason){SAY(pair->language, MSG_APART_CONTRAST, clause(pair), clause(&turned)), sight,
                    false};
}

/* The same, after a sentence that sets the scene. */
static inline Reason contrast_after(Text opening, const Pair *pair, Clause *clause, Sight sight) {
    append_sentence(&opening, pair->language, contrast(pair, clause, sight).sentence.s);
    return (Reason){opening, sight, false};
}

#define NO_REASON ((Reason){.sentence = {""}})

/* storage_rules.c. Whether how the key is stored is what the input asks, changes, or alone differs
 * in. */
bool pair_is_about_encoding(const Pair *pair);
Rule encoding_rule, cascade_rule, sharing_rule, memory_rule;

/* table_rules.c */
Rule table_rule;

/* field_rules.c */
Rule dead_field_rule, field_encoding_rule, field_reply_rule;

/* time_rules.c */
Rule dead_key_rule, freeing_rule;

/* reply_rules.c. The last never passes. */
Rule lack_rule, reply_rule, plain_rule;
