/* What outlasts the program: progress through the lessons. saving.h keeps typed work. */
#pragma once

#include "player/state.h"

/* Without this, an App reads and writes no file unless asked to. */
void keeping_start(App *app, FILE *farewell);

/* Goes to where the student left this lesson, unless they finished it. */
void keeping_resume(const App *app, Playback *playback);

/* Records the place in the open lesson, if it has reached another chapter or `always`. */
void keeping_note_place(App *app, bool always);

/* Closes what was opened, keeping its place and any typed work, and takes over `playback`. */
void keeping_replace_opened(App *app, Playback *playback);
