/* A column is as wide as its widest cell. If that is too much, the widest columns give way, and
 * their cells wrap. */
#include "script/grid.h"

#include "strings/lines.h"
#include "strings/wrap.h"

enum {
    GUTTER = 3,
    NARROWEST = 2
};

Bytes grid_take_cell(Bytes *row, size_t column) {
    const size_t end = column + 1 < GRID_COLUMNS_MAX ? line_find(*row, GRID_BAR) : row->length;
    const Bytes cell = bytes_slice(*row, 0, end);
    *row = bytes_slice(*row, end + strlen(GRID_BAR), row->length);
    return cell;
}

int grid_row_height(const GridLayout *layout, Bytes row) {
    int height = 1;
    for (size_t column = 0; column < layout->count; column++) {
        const int rows = text_wrapped_height(grid_take_cell(&row, column), layout->widths[column]);
        height = rows > height ? rows : height;
    }
    return height;
}

static void narrow(GridLayout *layout, int width) {
    int total = 1;
    for (size_t column = 0; column < layout->count; column++) {
        total += layout->widths[column] + GUTTER;
    }
    for (; total > width; total--) {
        int *widest = layout->widths;
        for (int *each = widest; each < layout->widths + layout->count; each++) {
            widest = *each > *widest ? each : widest;
        }
        *widest -= *widest > NARROWEST ? 1 : 0;
    }
}

GridLayout grid_layout(Bytes table, int width) {
    GridLayout layout = {.count = 1, .rows = 1};
    Bytes rest = table;
    for (Bytes row; lines_next(&rest, &row);) {
        for (size_t column = 0; row.length > 0; column++) {
            const int cell = bytes_width(grid_take_cell(&row, column), width);
            layout.widths[column] = cell > layout.widths[column] ? cell : layout.widths[column];
            layout.count = column < layout.count ? layout.count : column + 1;
        }
    }
    narrow(&layout, width);
    for (Bytes row; lines_next(&table, &row);) {
        layout.rows += grid_row_height(&layout, row);
    }
    return layout;
}
