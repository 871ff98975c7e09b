/* The menu: the tracks of the course with their lessons, then the sandbox and the drill. A choice
 * is a lesson's index, or LESSON_COUNT plus one of the extras. */
#pragma once

#include "canvas/canvas.h"
#include "script/script.h"
#include "study/record.h"
#include "text/catalogue.h"

enum {
    MENU_SANDBOX,
    MENU_DRILL,
    MENU_EXTRAS
};
enum {
    TRACK_COUNT = 8,
    MENU_ROWS = TRACK_COUNT + MENU_EXTRAS
};

/* The left column has a row for each track and each extra. */
size_t menu_row_of(size_t choice);
size_t menu_first_of_row(size_t row);
const char *menu_row_name(size_t row, Language language);

/* "done", "2/5" or "". */
Text standing_text(Standing standing, const Script *script, Language language);
Bytes opening_words(const Script *script);

void draw_menu(Area area, Language language, size_t chosen, const Record *record);

/* What is wrong with the progress file, or "". */
Text record_trouble(const Record *record, Language language);
