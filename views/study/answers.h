/* A question as it is put to somebody: its words, the engine's answer, and any choices. */
#pragma once

#include "study/marking.h"
#include "world/world.h"

enum {
    CHOICES_MAX = 6
};

typedef struct {
    Text question, answer;
    AnswerKey key;
    /* If it has few possible answers. They are lettered from A, and a letter answers it too. */
    Text choices[CHOICES_MAX];
    size_t choice_count;
} Asked;

/* The moment must have a prediction. */
Asked asked_at(const Moment *moment, Language language);

/* What a command replies, as a question with no words. The moment must be that reply. */
Asked asked_of_reply(const Moment *moment);

bool answer_is_right(const Asked *asked, const char *given);

/* What to say once it has been answered; or skipped, if `given` is empty. */
Text verdict_on(const Asked *asked, const char *given, Language language);
