/* Has memory fetched for commands that a script is yet to run. See structures/foresight.h. */
#pragma once

#include "structures/foresight.h"
#include "world/state.h"

enum {
    LOOKAHEAD_COMMANDS = FETCH_COUNT
};

/* Start as zero. */
typedef struct {
    uint64_t hashes[FETCH_COUNT];
    size_t count;
} Lookahead;

/* Call before each command, with the line of the one that is LOOKAHEAD_COMMANDS later. */
void look_ahead(Lookahead *lookahead, const World *world, Bytes line);

/* For commands that are about to run together, as in a pipeline: whether it is worth while, and the
 * fetching, by the hashes of their keys. */
bool lookahead_pays(const World *world);
void look_ahead_at_all(const World *world, const uint64_t *hashes, size_t count);
