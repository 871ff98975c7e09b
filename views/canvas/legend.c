/* Looking for each entry's mark among the cells. */
#include "canvas/legend.h"

#include "text/ascii.h"

#include <unistr.h>

static bool is_drawn(Area drawing, const LegendEntry *entry) {
    ucs4_t mark = 0;
    u8_next(&mark, (const uint8_t *)entry->text);
    const Canvas *const canvas = drawing.canvas;
    const uint32_t stand_in = canvas->ascii ? ascii_stand_in(mark) : mark;
    for (int y = drawing.y; y < min_int(drawing.y + drawing.height, canvas->height); y++) {
        for (int x = drawing.x; x < min_int(drawing.x + drawing.width, canvas->width); x++) {
            const Cell *const cell = canvas_cell(canvas, x, y);
            if (cell->role == entry->role &&
                (cell->character == mark || cell->character == stand_in)) {
                return true;
            }
        }
    }
    return false;
}

void draw_legend(Area area, Area drawing, const LegendEntry *entries, size_t count) {
    int x = 0;
    int y = 0;
    for (const LegendEntry *entry = entries; entry < entries + count; entry++) {
        if (!is_drawn(drawing, entry)) {
            continue;
        }
        if (x > 0 && x + text_width(entry->text) > area.width) {
            x = 0;
            y++;
        }
        x = put(area, x, y, entry->role, entry->text) + 2;
    }
}
