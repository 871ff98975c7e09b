/* The help overlay: the keys, the prompt, and what the marks in a picture mean. */
#pragma once

#include "canvas/canvas.h"
#include "text/catalogue.h"

void draw_help(Area area, Language language);

/* The same box around a few paragraphs. */
void draw_help_text(Area area, Language language, Message text);
