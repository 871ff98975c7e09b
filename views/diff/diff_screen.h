/* Two profiles side by side: the same input, each side's picture, and how they differ. */
#pragma once

#include "diff/comparison.h"
#include "player/activity.h"

Activity comparison_activity(Comparison *comparison);
