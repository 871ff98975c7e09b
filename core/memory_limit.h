/* Keeping within maxmemory. Redis does not refuse an allocation: it lets a command overshoot, and
 * evicts before the next one runs. */
#pragma once

#include "engine_state.h"

/* Evicts until memory is within the limit, or the time for one bout is up; a timer then carries on.
 * Returns false if it cannot be done. Redis: performEvictions. */
bool memory_limit_enforce(Engine *engine, EvictionCause cause);

/* maxmemory has just been set. */
void memory_limit_follow_setting(Engine *engine);
