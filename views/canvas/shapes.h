/* Boxes, bars and paragraphs. */
#pragma once

#include "canvas/canvas.h"

typedef enum {
    BORDER_SINGLE,
    BORDER_DOUBLE /* for the thing in play, so that it stands out without colour */
} Border;

/* Clears the area, draws a box around its edge, and returns the inside. */
Area draw_box(Area area, Border border, Role role, const char *title);

/* The usual box around a picture or a pane. */
Area draw_frame(Area area, const char *title);

/* `part` of `whole` as a bar. Anything above zero shows, and so does anything short of all. */
int draw_bar(Area area, int x, int y, int width, Role role, uint64_t part, uint64_t whole);

/* Where the stretch on screen lies within a structure of `whole` items. */
int draw_viewport(Area area, int x, int y, int width, uint64_t first, uint64_t count,
                  uint64_t whole);

/* Wraps the text into the area, marking the cut if it does not fit. Returns the rows used. */
int draw_paragraph(Area area, Role role, Bytes text);
