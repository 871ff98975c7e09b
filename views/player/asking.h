/* Questions in the player: a lesson's predictions and open questions, and drills. */
#pragma once

#include "player/keys.h"
#include "player/state.h"

/* After any move: if it has landed on a question, starts to take the answer. */
void asking_follow(App *app);

void asking_next_drill(App *app);

/* Returns whether the key was for the answer. */
bool asking_press(App *app, Key key);
