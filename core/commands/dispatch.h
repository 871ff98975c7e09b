/* From a list of arguments to a handler, or to the error that says why not. */
#pragma once

#include "commands/call.h"

/* Checks the command, and then queues it, or runs it and serves whoever waited for what it made.
 * Redis: processCommand. */
void dispatch(Call *call);

/* Runs a command that has passed its checks, and keeps the books on it. Redis: call. */
void dispatch_run(Call *call);
