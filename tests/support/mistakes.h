/* Mistakes that Redis clones have shipped, as short scripts that are played in every encoding of
 * their type. One suite holds the engine to the replies given; another plays them on real Redis. */
#pragma once

#include <stddef.h>

/* The command is written as phrase.h describes. `expected` is the reply in RESP with a space for
 * each line end, or only its start if it ends in "...". It is NULL for a step that only prepares.
 */
typedef void MistakeStep(void *player, const char *command, const char *expected);

size_t mistake_count(void);

/* Each needs an empty server with the usual settings. */
void mistake_play(size_t index, MistakeStep *step, void *player);
