/* Making a world, and moving it on.
 *
 * It advances in turns. A turn is one command, one cron tick, one pass of the event loop or one
 * waking of the comparison timers; a @wait or a @repeat takes many. Between turns no C stack frame
 * holds any of its state. */
#pragma once

#include "world/state.h"

#define NOT_CUT INT64_MAX

World *world_new(Arena *arena, WorldOptions options);

/* Takes one turn of the current input, and returns whether that finished it. An input is cut
 * short after `cut` turns, which is how a branch can start in the middle of a wait. */
bool world_turn(World *world, const Input *input, int64_t cut, MomentSink sink);

/* How much of the current input is done, from 0 to 1. Only a repeat or a wait can tell. */
double world_input_done(const World *world, const Input *input);
