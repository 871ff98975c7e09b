/* The player's `v`: the command on screen, beside the same command in another version.
 *
 * Both sides are played afresh, from copies of the inputs since the world last started. So the
 * viewer's own playback is not touched, and may even move on or close meanwhile. */
#pragma once

#include "player/activity.h"
#include "player/playback.h"

typedef struct Versions Versions;

/* Opens on the nearest version that differs. NULL, with the reason in `why_not`, if there is no
 * command to compare. Setting `interrupt`, which may be NULL, stops a long replay. */
Versions *versions_open(Playback *playback, const volatile sig_atomic_t *interrupt,
                        Language language, Text *why_not);
void versions_close(Versions *versions);

Activity versions_activity(Versions *versions);
