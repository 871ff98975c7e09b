/* Keeping within maxmemory. Redis does not refuse an allocation: it lets a command overshoot, and
 * evicts before the next one runs. */
#pragma once

#include "engine_state.h"

/* Evicts until memory is within the limit. Returns false if it cannot. Redis: performEvictions. */
bool memory_limit_enforce(Engine *engine);
