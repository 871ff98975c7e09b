/* The menu: the lessons in order, then the sandbox. */
#pragma once

#include "canvas/canvas.h"
#include "text/catalogue.h"

/* `chosen` is a lesson's index, or LESSON_COUNT for the sandbox. */
void draw_menu(Area area, Language language, size_t chosen);
