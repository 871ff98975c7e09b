/* What there is to say once an input is over. */
#pragma once

#include "text/catalogue.h"
#include "world/world.h"

/* Each adds to the step's sentence what came of the input, or replaces the sentence with that. */
void outcome_of_reply(Text *sentence, const Moment *moment, Language language);
void outcome_of_repeat(Text *sentence, const Moment *moment, Language language);
void outcome_of_wait(Text *sentence, const Moment *moment, Language language);
