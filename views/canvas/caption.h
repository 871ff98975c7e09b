/* The words around a picture. In a terminal they are on the grid. A web page sets them as real
 * text, so its canvas has a caption, and whatever would draw them fills that in instead. The grid's
 * first and last rows, which are the header's and the keys', then stay blank. */
#pragma once

#include "canvas/canvas.h"

typedef struct Caption {
    int visible_width; /* how many of the grid's columns can be seen at once */
    Text badge, title, status;
    Canvas request; /* one row, long enough for the command and its reply */
    char *words;    /* or NULL */
    Role words_role;
    bool is_question;
    Text footer;
    Role footer_role;
    bool has_long_reply;
} Caption;

Caption caption_new(int visible_width);
void caption_free(Caption *caption);

/* The sentence of a screen: as a paragraph in the area, or in its canvas's caption. */
void draw_words(Area area, Role role, Bytes words);

/* How many rows to keep for that, if the grid would need so many. */
int rows_for_words(Area area, int rows);

/* For what is only text, and so can wrap rather than be panned across. */
Area area_in_sight(Area area);
