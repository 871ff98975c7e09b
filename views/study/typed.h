/* An answer as somebody typed it, less all that is not the answer. */
#pragma once

#include "text/text.h"

/* Full-width forms become plain ones, and quotes straight. Any "the answer is" before it and any
 * full stop after it goes. */
Text typed_tidied(Bytes typed);

/* Without a pair of quotes or brackets around it. */
Bytes typed_unwrapped(Bytes text);

/* If the text starts with one of `words`, which are separated by |, takes the longest off it, with
 * any space after that. Letter case does not count, and an English word must be whole. */
bool typed_take(Bytes *text, const char *words);

/* Whether it is one of them, and nothing more. */
bool typed_is(Bytes text, const char *words);
