/* An event as one line of JSON. */
#pragma once

#include "world/world.h"

#include <stdio.h>

/* `sentence` may be NULL. */
void event_print_json(FILE *out, const Moment *moment, const char *sentence);
