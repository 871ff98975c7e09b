/* A table in a note: a line for each row, the header first, with a bar between cells. The reader
 * lays it out to know how much fits on a screen, and the player to draw it. */
#pragma once

#include "base/bytes.h"

#define GRID_BAR " │ "

enum {
    GRID_COLUMNS_MAX = 12 /* any more share the last */
};

typedef struct {
    size_t count;
    int widths[GRID_COLUMNS_MAX];
    int rows; /* inside its frame, with the rule under the header */
} GridLayout;

/* `width` includes the frame. */
GridLayout grid_layout(Bytes table, int width);

/* Takes the cell of this column off the front of a row. */
Bytes grid_take_cell(Bytes *row, size_t column);

int grid_row_height(const GridLayout *layout, Bytes row);
