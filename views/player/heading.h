/* The two rows above the picture: where we are, and what was asked. */
#pragma once

#include "pictures/scene.h"
#include "player/playback.h"

/* `playing` may be NULL. */
void draw_header(const Scene *scene, const Playback *playback, const char *playing, Area row);

/* The latest command and its reply. A reply too long for the row hangs down into the area. */
void draw_request(const Scene *scene, const Playback *playback, Area area);

/* A reply of several lines, joined. */
Text on_one_line(Bytes reply);
