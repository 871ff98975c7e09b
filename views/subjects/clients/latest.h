/* The client that sent the latest command, as sentences and pictures ask after it. */
#pragma once

#include "world/world.h"

/* NULL if it has gone. */
const Session *latest_session(const World *world);

/* How long the command that has just run lay in its socket; 0 if it came by no network. */
int64_t latest_queueing_ns(const World *world);
