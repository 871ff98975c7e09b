/* What outlasts the program: progress through the lessons, and typed work saved as a script. */
#pragma once

#include "player/app.h"

/* Without this, an App reads and writes no file unless asked to. */
void keeping_start(App *app);

/* Goes to where the student left this lesson, unless they finished it. */
void keeping_resume(const App *app, Playback *playback);

/* Records the place in the open lesson, if it has reached another chapter or `always`. */
void keeping_note_place(App *app, bool always);

/* Saves the current playback in the working folder, and says so. */
void keeping_save(App *app);

/* For a playback that is about to close: saves any typed work in the state folder. */
void keeping_rescue(App *app, Playback *playback);
