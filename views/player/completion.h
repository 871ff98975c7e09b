/* What could come next at the prompt: commands, directives, pictures and keys. */
#pragma once

#include "text/text.h"
#include "world/world.h"

typedef struct {
    size_t typed; /* bytes at the end of the line that the choices would replace */
    size_t count;
    Text common; /* what all of them start with */
    Text list;
} Completion;

/* `line` runs up to the cursor. Keys come from `world`, which may be NULL. */
Completion complete(Bytes line, const World *world);

/* How the command being typed is written, or else what it could become; "" if neither. */
Text syntax_hint(Bytes line);
