/* --ascii. Lines, arrows, bars, dots and some punctuation are "ambiguous width": terminals set up
 * for Chinese may draw them two columns wide, which tears a picture apart. Each has a stand-in of
 * one column. Chinese itself is not ambiguous, and stays. */
#pragma once

#include "text/text.h"

/* The stand-in, or the character itself. */
uint32_t ascii_stand_in(uint32_t character);

Text text_in_ascii(const char *text);
