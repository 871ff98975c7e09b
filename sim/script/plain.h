/* Lines of commands: a whole script, or one block of a lesson. */
#pragma once

#include "script/script.h"

bool script_add_lines(Script *script, Bytes text, size_t first_line, Surroundings around);
