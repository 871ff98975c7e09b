/* Which steps plain stepping stops at. Every event is a step, and `]` visits them all; but most are
 * routine lookups and idle ticks, which would bury the few that teach something. */
#pragma once

#include "world/world.h"

/* The end of a command, a repeat or a wait; a note; a fresh world. */
bool is_landmark(const Moment *moment);

/* `wanted` is the viewer's own choice of picture. A chosen picture stops only for what it shows. */
bool is_stop(const Moment *moment, Picture wanted);
