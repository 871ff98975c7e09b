/* The choices of a question that has few possible answers. */
#pragma once

#include "study/answers.h"

/* From a list under its wording, which is then taken off that; or else from the sort of answer. */
void choices_offer(Asked *asked, const Moment *moment, Language language);

/* The choice that a letter stands for; or the same text, if it is no such letter. */
const char *choice_meant(const Asked *asked, const char *given);
