/* The prompt's part of the program: what keys do there, and how it is drawn. */
#pragma once

#include "player/state.h"

/* Whether an empty prompt passes this key on to the player. */
bool prompt_passes(const App *app, Key key);

/* Returns false for such a key. */
bool prompt_press(App *app, Key key);
void prompt_paste(App *app, Bytes text);

/* Runs the line. */
void prompt_run(App *app);

/* Draws the last two rows. */
Caret draw_prompt(const App *app, Area area);
