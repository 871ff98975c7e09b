/* Leaping over the parts of a long wait in which cron and the comparison timers find nothing. The
 * world comes out just as it would have, and the history is only shorter by those steps. */
#pragma once

#include "world/state.h"

/* For an input that lets time pass until `until_ns`. Returns whether it leapt, which is a turn. */
bool leap_turn(World *world, int64_t until_ns);
