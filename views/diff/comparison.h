/* One script under two profiles, and the inputs at which they part. */
#pragma once

#include "player/playback.h"

typedef enum {
    FACET_REPLY,
    FACET_LACK,     /* of a command, an option or a setting */
    FACET_ENCODING, /* chosen or converted by this input */
    FACET_CASCADE,
    FACET_KEYS, /* how many it added or freed */
    FACET_COUNT
} Facet;

/* What one input did on one side. */
typedef struct {
    char *facets[FACET_COUNT]; /* in words; NULL where there is nothing to say */
    int64_t step;              /* the one that shows it best */
} Outcome;

typedef struct {
    size_t input;
    bool differs[FACET_COUNT];
    Outcome sides[2];
} Difference;

typedef struct {
    Playback *sides[2];
    Difference *differences;
    size_t count, capacity;
    size_t at; /* the input on screen */
} Comparison;

/* Takes over the two playbacks, which are of the same script, and stands at the first difference.
 */
Comparison *comparison_open(Playback *left, Playback *right, Language language);
void comparison_close(Comparison *comparison);

const Input *comparison_input(const Comparison *comparison, size_t index);
const Profile *comparison_profile(const Comparison *comparison, size_t side);

/* NULL if the two agree on the input on screen. */
const Difference *comparison_difference(const Comparison *comparison);

/* To the nearest input that way which differs, or which at least acts. */
void comparison_move(Comparison *comparison, Direction direction, bool to_difference);

/* "encoding", and what that side did in it. */
const char *facet_name(Facet facet, Language language);
const char *facet_text(const Outcome *outcome, Facet facet, Language language);
