/* One number that stands for a world or a moment, so that two runs can be compared at every step.
 * No address goes into it, so it is the same in either arena mode. */
#pragma once

#include "world/world.h"

/* The engine and its clock: all that must not depend on who listens. */
uint64_t fingerprint_engine(const World *world);

/* That, and the event, its place in the run, the comparison timers and what is on show. */
uint64_t fingerprint_moment(const Moment *moment);
