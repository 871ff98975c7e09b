/* The log that MONITOR prints: when each command came, from which client and for which database.
 *
 *     1767225600.000100 [0 127.0.0.1:50001] "SET" "code" "7"
 *
 * It is read as the script that says the same with @clock, @wait and @client. */
#pragma once

#include "script/script.h"

/* Whether such lines start near the top, and no command but MONITOR has a prompt. */
bool looks_like_monitor_log(Bytes text);

bool monitor_add_to(Script *script, Bytes text);
