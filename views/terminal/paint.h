/* Gives each role a look, and copies a canvas to the screen. */
#pragma once

#include "player/app.h"

#include <curses.h>

typedef struct {
    attr_t attributes[ROLE_COUNT];
    short pairs[ROLE_COUNT];
} Palette;

/* Call once curses has started. */
Palette palette_for_terminal(void);

void paint(const Canvas *canvas, Caret caret, const Palette *palette);
