/* A screen as a page is given it: the picture's cells, and the words around them. frame.js has the
 * shape. The page and the exported slides are both made of these. */
#pragma once

#include "canvas/caption.h"
#include "player/playback.h"

#include <jansson.h>

/* The canvas must have a caption. */
json_t *json_of_screen(const Canvas *canvas);

/* Each chapter's title and first screen. */
json_t *json_of_chapters(const Playback *playback);

/* The page's own fixed words. */
json_t *json_of_labels(Language language);
