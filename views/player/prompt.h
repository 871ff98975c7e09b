/* The prompt's part of the program: what keys do there, and how it is drawn. */
#pragma once

#include "player/state.h"

/* Returns false for a key that an empty prompt passes on to the player. */
bool prompt_press(App *app, Key key);
void prompt_paste(App *app, Bytes text);

/* Runs the line. */
void prompt_run(App *app);

/* Draws the last two rows. */
Caret draw_prompt(const App *app, Area area);
