/* Drawing with line and block characters. Each has a stand-in in text/ascii.c. */
#include "canvas/shapes.h"

Area draw_box(Area area, Border border, Role role, const char *title) {
    static const struct {
        const char *across, *down, *corners[4];
    } STYLES[] = {{"─", "│", {"┌", "┐", "└", "┘"}}, {"═", "║", {"╔", "╗", "╚", "╝"}}};
    const int right = area.width - 1;
    const int bottom = area.height - 1;
    for (int y = 0; y <= bottom; y++) {
        const bool edge = y == 0 || y == bottom;
        const size_t corner = y == 0 ? 0 : 2;
        put_run(area, 1, y, right - 1, edge ? role : ROLE_PLAIN,
                edge ? STYLES[border].across : " ");
        put(area, 0, y, role, edge ? STYLES[border].corners[corner] : STYLES[border].down);
        put(area, right, y, role, edge ? STYLES[border].corners[corner + 1] : STYLES[border].down);
    }
    if (title[0] != '\0' && area.width > 4) {
        put(area, 1, 0, role == ROLE_MUTED ? ROLE_STRONG : role,
            text_format(" %s ", text_cut(bytes_of(title), area.width - 4).s).s);
    }
    return area_part(area, 1, 1, area.width - 2, area.height - 2);
}

Area draw_frame(Area area, const char *title) {
    return draw_box(area, BORDER_SINGLE, ROLE_MUTED, title);
}

static int scale(uint64_t part, uint64_t whole, int width) {
    return whole == 0 ? 0 : (int)((double)(part < whole ? part : whole) / (double)whole * width);
}

int draw_bar(Area area, int x, int y, int width, Role role, uint64_t part, uint64_t whole) {
    const int filled = max_int(scale(part, whole, width), part > 0 ? 1 : 0);
    return put_run(area, put_run(area, x, y, filled, role, "█"), y, width - filled, ROLE_MUTED,
                   "░");
}

int draw_viewport(Area area, int x, int y, int width, uint64_t first, uint64_t count,
                  uint64_t whole) {
    const int start = min_int(scale(first, whole, width), width - 1);
    const int end = put_run(area, x, y, width, ROLE_MUTED, "░");
    put_run(area, x + start, y, max_int(scale(first + count, whole, width) - start, 1),
            ROLE_VISITED, "█");
    return end;
}

int draw_paragraph(Area area, Role role, Bytes text) {
    int y = 0;
    for (Bytes line; y < area.height && text_wrap_next(&text, area.width, &line); y++) {
        const int end = put_bytes(area, 0, y, role, line);
        if (y == area.height - 1 && text.length > 0) {
            put(area, min_int(end, area.width - 1), y, role, "…");
        }
    }
    return y;
}
