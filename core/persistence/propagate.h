/* What goes into the AOF for a command. Replaying it must give the same data at any later time, so
 * a command that depends on the clock, on luck or on waiting is logged as what it came to. */
#pragma once

#include "commands/call.h"

/* The command has run, has changed something, and gave `reply`. */
void propagate(const Call *call, Bytes reply);

/* Whether what it logged, with the dead keys that it met, is logged as one transaction. */
Wrapping propagate_wrapping(const Call *call);
