/* Clients at a distance, and Redis's event loop as they meet it.
 *
 * A client sends a command, which takes its delay to arrive, and sends the next once it has the
 * reply; or it pipelines, and sends them all. Each pass of the loop polls, then reads each ready
 * socket and runs all of its commands, then does its before-sleep work and writes the replies.
 *
 * A client with no delay, outside @together, skips all this: its command simply runs. */
#pragma once

#include "world/state.h"

/* When a client next sends, or a command next arrives; or NEVER. */
int64_t network_next_ns(World *world);

/* Does that. The clock must have reached it. */
void network_turn(World *world);
