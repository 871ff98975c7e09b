/* Typed work, saved as scripts. A what-if sets a line of history aside, so a playback may hold
 * several lines, and each that has unsaved work becomes a script of its own. */
#pragma once

#include "player/state.h"

bool has_unsaved_work(const Timeline *timeline);

/* Saves the current line of history in the working folder, and says so. */
void saving_save(App *app);

/* Leaves every what-if, and on the way saves all unsaved work in the state folder. */
void saving_rescue(App *app, Playback *playback);

/* A program that is killed rescues nothing, so each typed line also goes to a draft at once. */
void saving_note_typed(App *app, Bytes text);

/* For when all has been rescued. */
void saving_drop_draft(App *app);
