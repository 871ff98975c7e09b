/* Why two versions part at an input, in a sentence with this run's numbers. */
#pragma once

#include "diff/comparison.h"
#include "diff/rules.h"

/* There is always one, even where the two agree. */
Reason reason_at(const Comparison *comparison, size_t index, Language language);
