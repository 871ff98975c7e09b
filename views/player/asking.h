/* Predictions: stepping stops short of the event, asks, and then shows it with the answer. A drill
 * is one prediction after another. */
#pragma once

#include "player/state.h"

/* Moves to the next stop, or asks first if that is one to predict. */
void asking_step_forward(App *app);

/* Returns false for a key that is not the question's. */
bool asking_press(App *app, Key key);

/* Starts the drill's next question. */
void asking_next_drill(App *app);
