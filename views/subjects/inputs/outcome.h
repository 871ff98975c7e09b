/* What there is to say once an input is over. */
#pragma once

#include "text/catalogue.h"
#include "world/world.h"

/* Each replaces the step's sentence with what came of the input. */
void outcome_of_reply(Text *sentence, const Moment *moment, Language language);
void outcome_of_repeat(Text *sentence, const Moment *moment, Language language);
void outcome_of_wait(Text *sentence, const Moment *moment, Language language);
