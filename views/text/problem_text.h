/* Says what is wrong with a line, and what to write instead. */
#pragma once

#include "script/remark.h"
#include "text/catalogue.h"
#include "text/suggest.h"

Text problem_text(Language language, const Problem *problem);

/* Adds "Did you mean X?" if there is such an X. */
void append_suggestion(Text *text, Language language, const Suggestion *suggestion);

/* Adds a sentence, with the space between that English needs and Chinese does not. */
void append_sentence(Text *text, Language language, const char *sentence);

/* "a, b, c" */
void append_item(Text *list, const char *item);

Text remark_text(Language language, const Remark *remark);
