/* The full-screen program, apart from any terminal: keys go in, and screens come out. */
#pragma once

#include "canvas/canvas.h"
#include "diff/comparison.h"
#include "player/editor.h"
#include "player/playback.h"

typedef enum {
    MODE_MENU,
    MODE_STEPPING,
    MODE_PROMPT,
    MODE_JUMP /* typing a step's number */
} Mode;

typedef struct {
    Preferences preferences;
    Mode mode;
    size_t chosen; /* in the menu */
    /* Both stay open behind the menu, so that looking at a lesson loses nothing that was typed. */
    Playback *opened, *sandbox;
    Playback *current;
    Comparison *comparison; /* if there is one, it is all that is shown; not owned */
    Editor editor;
    int64_t jump_to;
    Text notice; /* shown in place of the sentence, until the next key */
    Role notice_role;
    Text choices; /* what Tab could not choose between */
    bool is_helping, is_playing, is_busy, has_quit;
    size_t speed;
    const volatile sig_atomic_t *interrupt; /* may be NULL */
} App;

/* Takes over `opened`. With NULL it starts at the menu. */
void app_open(App *app, const Preferences *preferences, Playback *opened);
void app_close(App *app);

void app_press(App *app, Key key);
void app_paste(App *app, Bytes text);

enum {
    NO_TICK = -1
};

/* How long after drawing app_tick is due, in milliseconds; or NO_TICK. */
int app_delay_ms(const App *app);
void app_tick(App *app);

/* Where the terminal's cursor goes; x is -1 to hide it. */
typedef struct {
    int x, y;
} Caret;

Caret app_draw(App *app, Canvas *canvas);
