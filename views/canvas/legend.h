/* A legend that reads the drawing, and so lists only the marks that are in it. */
#pragma once

#include "canvas/canvas.h"

typedef struct {
    Role role;        /* of the mark in the drawing, which tells it from a letter of a name */
    const char *text; /* the mark, then its meaning */
} LegendEntry;

/* Call it once the drawing is done. An entry is never cut: it moves to the next row. */
void draw_legend(Area area, Area drawing, const LegendEntry *entries, size_t count);
