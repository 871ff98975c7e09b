/* A person at a prompt cannot type while a command blocks or listens: they sit out its timeout, or
 * turn to another terminal. A file does not record that, so this adds it. */
#pragma once

#include "script/script.h"

/* Puts an INPUT_TIMEOUTS after each blocking command that nothing later in the script looks after,
 * and one at the end of a file. Each does nothing unless a client is blocked. */
void patience_add_to(Script *script);
