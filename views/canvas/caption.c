/* A caption's words are escaped as the grid's are, but keep their line breaks. */
#include "canvas/caption.h"

#include "canvas/shapes.h"
#include "host/host_memory.h"
#include "strings/escape.h"
#include "strings/lines.h"

#include <stdlib.h>

enum {
    REQUEST_WIDTH = 180
};

Caption caption_new(int visible_width) {
    return (Caption){.visible_width = visible_width,
                     .request = canvas_new(REQUEST_WIDTH, 1, false)};
}

void caption_free(Caption *caption) {
    canvas_free(&caption->request);
    free(caption->words);
}

void draw_words(Area area, Role role, Bytes words) {
    Caption *const caption = area.canvas->caption;
    if (caption == NULL) {
        draw_paragraph(area, role, words);
        return;
    }
    free(caption->words);
    size_t length = 0;
    FILE *const out = must(open_memstream(&caption->words, &length));
    for (Bytes line; lines_next(&words, &line);) {
        escape_print(out, line);
        (void)fputs(words.length > 0 ? "\n" : "", out);
    }
    (void)fclose(out);
    caption->words_role = role;
}

int rows_for_words(Area area, int rows) {
    return area.canvas->caption == NULL ? rows : 0;
}

Area area_in_sight(Area area) {
    const Caption *const caption = area.canvas->caption;
    return caption == NULL ? area : area_part(area, 0, 0, caption->visible_width, area.height);
}
