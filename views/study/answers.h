/* The engine's answer to a prediction, and whether a person's agrees with it. */
#pragma once

#include "text/catalogue.h"
#include "world/world.h"

enum {
    CHOICES_MAX = 6
};

typedef struct {
    Text question, answer;
    /* If it has few possible answers. They are lettered from A, and a letter answers it too. */
    Text choices[CHOICES_MAX];
    size_t choice_count;
} Asked;

/* The moment must have a prediction. */
Asked asked_at(const Moment *moment, Language language);

/* Letter case, quotes, "(integer)" and digit grouping do not matter, nor which word for yes. */
bool answer_is_right(const Asked *asked, const char *given);

/* What to say once it has been answered; or skipped, if `given` is empty. */
Text verdict_on(const Asked *asked, const char *given, Language language);
