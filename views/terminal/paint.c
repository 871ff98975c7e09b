/* The background is always the terminal's own, and is not known. So the colours are middle tones,
 * which read on black and on white alike. */
#include "terminal/paint.h"

#include <stdlib.h>

enum {
    OWN = -1 /* the terminal's default colour */
};

typedef struct {
    short ink, paper;
    attr_t attributes;
} Look;

static const struct {
    Look of_256, of_8;
    attr_t without_colour;
} LOOKS[ROLE_COUNT] = {
    [ROLE_PLAIN] = {{OWN, OWN, A_NORMAL}, {OWN, OWN, A_NORMAL}, A_NORMAL},
    [ROLE_STRONG] = {{OWN, OWN, A_BOLD}, {OWN, OWN, A_BOLD}, A_BOLD},
    [ROLE_MUTED] = {{244, OWN, A_NORMAL}, {OWN, OWN, A_DIM}, A_DIM},
    [ROLE_CHANGED] = {{16, 220, A_BOLD}, {COLOR_BLACK, COLOR_YELLOW, A_NORMAL}, A_REVERSE},
    [ROLE_VISITED] = {{32, OWN, A_BOLD}, {COLOR_CYAN, OWN, A_NORMAL}, A_BOLD},
    [ROLE_DEAD] = {{197, OWN, A_BOLD}, {COLOR_RED, OWN, A_BOLD}, A_BOLD},
    [ROLE_ALIVE] = {{28, OWN, A_NORMAL}, {COLOR_GREEN, OWN, A_NORMAL}, A_NORMAL},
    [ROLE_ACCENT] = {{166, OWN, A_NORMAL}, {COLOR_MAGENTA, OWN, A_NORMAL}, A_NORMAL},
    [ROLE_BAR] = {{231, 24, A_BOLD}, {OWN, OWN, A_REVERSE}, A_REVERSE},
};

Palette palette_for_terminal(void) {
    const char *const no_colour = getenv("NO_COLOR");
    const bool coloured = (no_colour == NULL || no_colour[0] == '\0') && has_colors() &&
                          start_color() == OK && use_default_colors() == OK;
    Palette palette = {{0}, {0}};
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        const Look look = COLORS == 256 ? LOOKS[role].of_256 : LOOKS[role].of_8;
        palette.attributes[role] = coloured ? look.attributes : LOOKS[role].without_colour;
        if (coloured) {
            palette.pairs[role] = (short)(role + 1);
            init_pair(palette.pairs[role], look.ink, look.paper);
        }
    }
    return palette;
}

void paint(const Canvas *canvas, Caret caret, const Palette *palette) {
    erase();
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            const Cell *const cell = canvas_cell(canvas, x, y);
            const wchar_t characters[] = {(wchar_t)cell->character, (wchar_t)cell->mark, 0};
            cchar_t glyph;
            if (cell->character != 0 &&
                setcchar(&glyph, characters, palette->attributes[cell->role],
                         palette->pairs[cell->role], NULL) == OK) {
                mvadd_wch(y, x, &glyph);
            }
        }
    }
    curs_set(caret.x < 0 ? 0 : 1);
    move(caret.y, max_int(caret.x, 0));
    refresh();
}
