/* Two profiles side by side: the same input, each side's picture, and how they differ. */
#pragma once

#include "canvas/canvas.h"
#include "diff/comparison.h"
#include "player/keys.h"

void draw_comparison(Comparison *comparison, Language language, Area area);
void comparison_press(Comparison *comparison, Key key);
