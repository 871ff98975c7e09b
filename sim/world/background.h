/* What happens between commands, in order of time: cron, the comparison timers, the clients'
 * traffic on the network, and a modelled application's. */
#pragma once

#include "world/state.h"

/* Takes the earliest turn that is due by `until_ns`, if there is one. */
bool background_turn(World *world, int64_t until_ns);

/* Moves the clock on, unless it is there already. */
void background_pass_time(World *world, int64_t ns);
