/* The engine's answer to a prediction, and whether a person's agrees with it. */
#pragma once

#include "text/catalogue.h"
#include "world/world.h"

/* Both need a moment that has a prediction. */
Text question_at(const Moment *moment, Language language);
Text answer_at(const Moment *moment, Language language);

/* Letter case, quotes, "(integer)" and digit grouping do not matter, nor which word for yes. */
bool answers_agree(const char *answer, const char *given);

/* What to say once it has been answered; or skipped, if `given` is empty. */
Text verdict_on(const char *answer, const char *given, Language language);
