/* A lesson's chapters: as a list, and as a line that shows how far the viewer has come. */
#pragma once

#include "player/playback.h"

/* Whether the list takes the picture's place on the current screen. */
bool contents_are_due(const Playback *playback);

/* `marked` is a chapter's number, or 0. With `to_choose` each has the number of its first screen.
 */
void draw_contents(const Playback *playback, Language language, size_t marked, bool to_choose,
                   Area area);

/* It fills one row of the area. */
void draw_progress(const Playback *playback, Area area);
