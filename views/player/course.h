/* Going from one lesson to another: through the built-in course, or through a class that the
 * command line has put together. */
#pragma once

#include "player/state.h"

/* Makes it the one that is on the screen. */
void course_show(App *app, Playback *playback);

/* A built-in lesson, where the viewer left it. */
void course_open(App *app, const Lesson *lesson);

/* Opens the same lesson again, at the same place, in the language that is now chosen. */
void course_reload(App *app);

bool course_has_next(const App *app);

/* To the start of the next lesson, or to the end of the one before in a class. Returns whether
 * there was one. */
bool course_turn(App *app, Direction direction);
