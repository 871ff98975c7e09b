/* What it means for two replies to agree. For most commands they are the same bytes, or the same
 * items where the command table says that no order is promised. A command whose reply depends on
 * the clock, on luck or on the hash key has a judge of its own. */
#pragma once

#include "oracle/duel.h"

/* Gives both sides the command, and fails the test if they disagree. */
void judge(Duel *duel, const Bytes *argv, size_t argc);

/* Its judge sends each side something else, or the order of what it logs is luck. */
bool is_left_to_luck(const Phrase *phrase);
