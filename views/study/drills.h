/* Drill questions. Each is a tiny lesson, made up from a seed, that ends in a @predict: so it is
 * the engine that knows the answer, and the same steps explain it. */
#pragma once

#include "player/playback.h"

extern const char *const DRILL_TOPICS[];
extern const size_t DRILL_TOPIC_COUNT; /* as a topic, this means a mix of all */

typedef struct {
    size_t topic;
    uint64_t seed;
    size_t number; /* of the current question, from 1 */
    size_t asked, right;
} Drill;

/* Opens the current question, standing where it is to be asked. `answer_step` is where the answer
 * shows. */
Playback *drill_open(const Drill *drill, const Preferences *preferences, int64_t *answer_step);
