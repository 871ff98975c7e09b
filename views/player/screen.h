/* The player's screen. It answers four questions, top to bottom: what was asked, what the structure
 * looks like now, what just changed, and why. */
#pragma once

#include "canvas/canvas.h"
#include "player/playback.h"

enum {
    SCREEN_MIN_WIDTH = 40,
    SCREEN_MIN_HEIGHT = 12,
    SCREEN_WORDS_ROWS = 4 /* under the picture, above the keys */
};

typedef enum {
    CODE_IF_ROOM, /* pseudocode, where there is room for it beside the picture */
    CODE_PSEUDO,
    CODE_REAL,
    CODE_VIEWS
} CodeView;

/* What the front end adds to a step. As zero, it is the screen that `frame` prints. */
typedef struct {
    bool has_prompt;    /* keeps the last row but one free */
    const char *notice; /* takes the sentence's place */
    Role notice_role;
    const Asked *asked; /* the question that the playback stands at; or NULL */
    const char *playing;
    const char *verdict; /* on an answer; takes the trail's place */
    Role verdict_role;
    const Bytes *explained; /* a key that the notice is about, and the picture too; or NULL */
    CodeView code_view;
    bool has_keys; /* somebody can press one to see more */
} Overlay;

/* Draws the current step on all but the last row, which is for the keys. */
void draw_step(Playback *playback, Language language, const Overlay *overlay, Area area);

/* The words under the picture at the current step. */
Text step_words(Playback *playback, Language language);

/* The top row of a screen that is not the player's. */
void draw_title_bar(Area area, const char *title, const char *status);

/* The line of keys: "←→ step  q quit", with each key stronger than its meaning. */
void draw_keys(Area area, const char *keys);
Message usual_keys(Playback *playback, bool has_next);

/* If the area is too small to be of use, says so in it and returns true. */
bool draw_too_small(Area area, Language language);
