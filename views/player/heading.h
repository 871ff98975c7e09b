/* The two rows above the picture: where we are, and what was asked. */
#pragma once

#include "pictures/scene.h"
#include "player/playback.h"

/* `playing` may be NULL. */
void draw_header(const Scene *scene, const Playback *playback, const char *playing, Area row);

/* One row: the command in play and, unless it is shown below, its reply. */
void draw_request(const Scene *scene, const Playback *playback, bool is_reply_below, Area area);

/* The reply that has just come, if that row has no room for it; otherwise "". */
Text reply_beyond_row(const Scene *scene, const Playback *playback, int width);

/* A reply of several lines, joined. */
Text on_one_line(Bytes reply);
