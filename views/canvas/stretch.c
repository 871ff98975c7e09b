/* A stretch is cut short where a Text would not hold it. */
#include "canvas/stretch.h"

#include <string.h>
#include <unistr.h>

Stretch canvas_stretch(const Canvas *canvas, int *x, int y) {
    const Cell *const first = canvas_cell(canvas, *x, y);
    Stretch stretch = {*x, 0, first->role, {""}};
    for (; *x < canvas->width && strlen(stretch.text.s) + 16 < sizeof stretch.text.s;
         ++*x, stretch.width++) {
        const Cell *const cell = canvas_cell(canvas, *x, y);
        const bool is_wide =
            *x + 1 < canvas->width && canvas_cell(canvas, *x + 1, y)->character == 0;
        if (stretch.width > 0 && (is_wide || cell->role != stretch.role ||
                                  (cell->character < 128) != (first->character < 128))) {
            break;
        }
        uint8_t encoded[16] = {0};
        const int length = u8_uctomb(encoded, cell->character, 8);
        u8_uctomb(encoded + length, cell->mark, 8);
        text_append(&stretch.text, (const char *)encoded);
        if (is_wide) {
            *x += 2;
            stretch.width = 2;
            break;
        }
    }
    return stretch;
}
