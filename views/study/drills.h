/* Drill questions. Each is a tiny lesson, made up from a seed, that ends in a @predict: so it is
 * the engine that knows the answer, and the same steps explain it. */
#pragma once

#include "player/playback.h"

extern const char *const DRILL_TOPICS[];
extern const size_t DRILL_TOPIC_COUNT; /* as a topic, this means a mix of all */

const char *drill_topic_title(size_t topic, Language language);

enum {
    DRILL_MEMORY = 8
};

typedef struct {
    uint64_t question, answer; /* as hashes */
} PastQuestion;

typedef struct {
    size_t topic;
    uint64_t seed;
    size_t number; /* of the current question, from 1 */
    size_t asked, right;
    PastQuestion past[DRILL_MEMORY]; /* by number, round and round */
} Drill;

/* The one that was given; or else a new one, short enough to copy from a sheet. */
uint64_t drill_seed(const Preferences *preferences);

/* Opens the current question, standing where it is to be asked. `answer_step` is where the answer
 * shows. It depends on those before it, so they must be opened in order. */
Playback *drill_open(Drill *drill, const Preferences *preferences, int64_t *answer_step);
