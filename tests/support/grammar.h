/* The shapes of the random commands that tests send. phrase.h explains the notation. */
#pragma once

#include "base/bytes.h"

/* The alternatives for a command's arguments, by its name in commands.def, or for a $part. NULL
 * if there is no such rule. */
const char *grammar_rule(Bytes name);
