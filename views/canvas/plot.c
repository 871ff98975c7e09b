/* Each glyph has a stand-in in text/ascii.c. */
#include "canvas/plot.h"

void draw_column(Area area, int x, Role role, const char *full_glyph, double part, double whole) {
    static const char *const EIGHTHS[] = {"", "▁", "▂", "▃", "▄", "▅", "▆", "▇"};
    if (part <= 0 || whole <= 0) {
        return;
    }
    const int eighths =
        max_int((int)((part < whole ? part / whole : 1) * 8 * area.height + 0.5), 1);
    for (int row = 0; row <= eighths / 8; row++) {
        put(area, x, area.height - 1 - row, role,
            row < eighths / 8 ? full_glyph : EIGHTHS[eighths % 8]);
    }
}

Area draw_axes(Area area, const char *top, const char *right) {
    const int left = max_int(text_width(top), 6) + 1;
    const int bottom = area.height - 2;
    for (int y = 0; y < bottom; y++) {
        put(area, left, y, ROLE_MUTED, y == 0 ? "┤" : "│");
    }
    put_run(area, put(area, left, bottom, ROLE_MUTED, "└"), bottom, area.width - left - 1,
            ROLE_MUTED, "─");
    put_right(area, left - 1, 0, ROLE_PLAIN, top);
    put(area, left, bottom + 1, ROLE_PLAIN, "0");
    put_right(area, area.width, bottom + 1, ROLE_PLAIN, right);
    return area_part(area, left + 1, 0, area.width, bottom);
}
