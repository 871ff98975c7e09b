/* Column charts, in eighths of a row. */
#pragma once

#include "canvas/canvas.h"

/* A column standing on the bottom of the area, `part` of `whole` high. Anything above zero shows.
 */
void draw_column(Area area, int x, Role role, const char *full_glyph, double part, double whole);

/* Draws the two axes with the labels at their ends, and returns the area between them. */
Area draw_axes(Area area, const char *top, const char *right);
