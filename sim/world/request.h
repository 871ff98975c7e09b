/* Giving one command to the engine, and telling of its reply: now, or when its wait ends. */
#pragma once

#include "world/state.h"

/* Makes this the world's latest request. */
void request_from_input(World *world, Client *client, Bytes line);
void request_from_queue(World *world, Client *client);

/* Runs it, and returns whether it was answered. `trip` is its serial number, or NOT_YET. The AOF is
 * written before the reply if `flushes`; a pass of the loop does that once for all its commands. */
bool request_run(World *world, Client *client, int64_t trip, bool flushes);

/* Passes on the reply of each client whose wait has ended, and the mail of each that listens. */
void request_deliver_late(World *world);

/* Pictures stay on the latest command, and a fresh world has had none. */
void request_forget(World *world);
