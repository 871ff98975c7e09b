/* A canvas read a stretch at a time, for whatever paints it with something other than cells. */
#pragma once

#include "canvas/canvas.h"

/* A stretch of one row whose cells have one role, and are all ASCII or all not. */
typedef struct {
    int x, width;
    Role role;
    Text text;
} Stretch;

/* Takes the stretch that starts at *x. A wide character is one by itself. */
Stretch canvas_stretch(const Canvas *canvas, int *x, int y);
