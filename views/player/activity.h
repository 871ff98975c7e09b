/* Something that takes over the whole screen in place of the menu and the player, such as a race.
 * The program around it still handles quitting, help and the language. */
#pragma once

#include "canvas/canvas.h"
#include "player/keys.h"
#include "text/catalogue.h"

enum {
    NO_TICK = -1
};

typedef struct {
    void *self;
    void (*press)(void *self, Key key);
    void (*draw)(void *self, Language language, Area area);
    Message help; /* a paragraph */
    /* Both NULL if it never moves by itself. */
    int (*delay_ms)(const void *self);
    void (*tick)(void *self);
} Activity;
