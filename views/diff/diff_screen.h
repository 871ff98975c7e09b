/* Two profiles side by side: the same input, each side's picture and reply, and why they part. */
#pragma once

#include "diff/comparison.h"
#include "player/activity.h"

/* Draws the input on screen, on all but the top row and the bottom one. */
void draw_comparison(Comparison *comparison, Language language, Area area);

/* Tab: the next picture that has something to show on either side. */
void comparison_turn_picture(Comparison *comparison, Direction direction);

/* The screen of `keystep diff`. */
Activity comparison_activity(Comparison *comparison);
