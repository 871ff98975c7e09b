/* Jumping to an event by its kind or its key, and to the cause of a key's encoding. */
#pragma once

#include "player/state.h"

/* What is sought is in `app->sought`: a kind, the part of one before its dot, or else a key. */
void find_next(App *app, Direction direction);

/* Goes back to where the key in play got its encoding. */
void find_cause(App *app);

/* A key press while it is being typed. */
void finding_press(App *app, Key key);

/* If the line is "why KEY", does that for the key, and returns true. */
bool find_cause_asked(App *app, Bytes line);
