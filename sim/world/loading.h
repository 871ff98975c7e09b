/* Filling a fresh world from its origin, before its first input. Loading takes turns, so that it
 * can show progress, but it takes no steps and no virtual time: the clock stays at the data's own.
 */
#pragma once

#include "world/state.h"

/* Gives a new engine the origin's settings and time. */
void loading_begin(World *world);

/* A flaw in the data jumps to the arena's escape with WORLD_FLAWED. */
void loading_turn(World *world);

/* From 0 to 1. */
double loading_done(const World *world);

/* The steps that tell what was loaded. */
void loading_announce(World *world);
