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
