/* What a table of cache lines says at each step, where a dict's words would not be true. */
#pragma once

#include "subjects/step.h"

/* The wording already has the table's name. */
void word_for_lines(Wording *w, const Moment *moment);

CodeLine code_for_lines(const Event *event);

/* "7c" */
Text tag_text(uint8_t tag);
