/* The shapes of the random commands that tests send. phrase.h explains the notation. */
#pragma once

#include "base/bytes.h"

/* The rule of a command that is never sent at random, as it may block, change the connection, or
 * tell of the server itself. It has a test of its own. */
#define GRAMMAR_APART "-"

/* The alternatives for a command's arguments, by its name in commands.def, or for a $part. NULL
 * if there is no such rule. */
const char *grammar_rule(Bytes name);
