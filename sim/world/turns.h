/* The inputs that make the engine work. Each call takes one turn, and returns whether that finished
 * the input. One that `is_cut` ends at once. */
#pragma once

#include "world/state.h"

bool command_turn(World *world, bool is_cut);
bool repeat_turn(World *world, bool is_cut);
bool wait_turn(World *world, bool is_cut);

/* Lets time pass until no client is blocked with a timeout; or as the input's patience says. */
bool timeouts_turn(World *world, bool is_cut);

/* @end, which lets go of all that @together held. */
bool together_turn(World *world, bool is_cut);
