/* A long script's history is kept folded, a few hundred commands to an entry. Where somebody looks,
 * each command gets an entry of its own, with its reply. */
#pragma once

#include "timeline/timeline.h"

/* Does so for the step, and for as many entries before it as a screen can show. Entries may move.
 */
void timeline_unfold(Timeline *timeline, int64_t step);
