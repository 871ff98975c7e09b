/* What a lesson's author cannot see in its text: how its screens let a learner down. */
#pragma once

#include "player/playback.h"

typedef void ReviewListener(const void *user, size_t line, Text warning);

/* Looks at each screen at 80x24, and returns how many warnings there were. It moves the playback.
 */
size_t review_lesson(Playback *playback, Language language, ReviewListener *warn, const void *user);
