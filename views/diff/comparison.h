/* The same inputs under two profiles, and those at which they part. */
#pragma once

#include "diff/facets.h"

typedef struct {
    Side sides[2];
    Text title;
    size_t *differences; /* the inputs that differ, in order */
    size_t count, capacity;
    size_t at;      /* the input on screen */
    Picture wanted; /* chosen with Tab, for both sides */
} Comparison;

/* Finds the differences, once both sides have had the same inputs. */
void comparison_settle(Comparison *comparison);
void comparison_close(const Comparison *comparison);

static inline size_t comparison_length(const Comparison *comparison) {
    return comparison->sides[0].playback->timeline.count;
}

static inline const Input *comparison_input(const Comparison *comparison, size_t index) {
    return comparison->sides[0].playback->timeline.entries[index].input;
}

static inline const Outcome *comparison_outcome(const Comparison *comparison, size_t side,
                                                size_t index) {
    return &comparison->sides[side].outcomes[index];
}

bool comparison_differs(const Comparison *comparison, size_t index, Facet facet);

/* How many differences come before this input; and whether it is the next. */
size_t comparison_rank(const Comparison *comparison, size_t index);
bool comparison_parts_at(const Comparison *comparison, size_t index);

/* To the nearest input that way which differs, or which at least acts. From SIZE_MAX forwards, or
 * from the length backwards, that is the first or the last. */
void comparison_move(Comparison *comparison, size_t from, Direction direction, bool to_difference);
