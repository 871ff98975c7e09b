/* Lays the help's tables out in a box over whatever is on screen. */
#include "player/help.h"

#include "pictures/scene.h"
#include "strings/lines.h"

#include <string.h>

enum {
    HELP_WIDTH = 78,
    HELP_HEIGHT = 23
};

/* Each line is a key, a tab, and its meaning. Returns the row after the last. */
static int draw_table(Area area, int y, int key_width, const char *table) {
    Bytes rest = bytes_of(table);
    for (Bytes line; lines_next(&rest, &line); y++) {
        const size_t tab = strcspn(line.data, "\t");
        put_bytes(area, 1, y, ROLE_ACCENT, bytes_slice(line, 0, tab));
        put_bytes(area, 1 + key_width, y, ROLE_PLAIN, bytes_slice(line, tab + 1, line.length));
    }
    return y;
}

void draw_help(Area area, Language language) {
    static const struct {
        Mark mark;
        Message meaning;
    } MARKS[] = {{MARK_CHANGED, MSG_HELP_CHANGED},
                 {MARK_VISITED, MSG_HELP_VISITED},
                 {MARK_LEAVING, MSG_HELP_LEAVING}};
    const Area box = area_part(area, (area.width - HELP_WIDTH) / 2, (area.height - HELP_HEIGHT) / 2,
                               HELP_WIDTH, HELP_HEIGHT);
    area = draw_box(box, BORDER_DOUBLE, ROLE_VISITED, message(language, MSG_HELP_TITLE));
    const int split = 42;
    draw_table(area_part(area, 0, 0, split, area.height), 1, 14,
               message(language, MSG_HELP_MOVING));
    int y = draw_table(area_part(area, split, 0, area.width, area.height), 1, 5,
                       message(language, MSG_HELP_DOING));
    y = draw_table(area, y + 1, 25, message(language, MSG_HELP_PROMPT)) + 1;
    int x = put(area, 1, y, ROLE_ACCENT, message(language, MSG_HELP_MARKS)) + 3;
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        const Text sample =
            marked_name(MARKS[i].mark, bytes_of(message(language, MARKS[i].meaning)), 20);
        x = put(area, x, y, mark_role(MARKS[i].mark, ROLE_PLAIN), sample.s) + 3;
    }
}

void draw_help_text(Area area, Language language, Message text) {
    const Bytes words = bytes_of(message(language, text));
    const int width = min_int(HELP_WIDTH, area.width);
    const int height = text_wrapped_height(words, width - 4) + 4;
    area = draw_box(
        area_part(area, (area.width - width) / 2, (area.height - height) / 2, width, height),
        BORDER_DOUBLE, ROLE_VISITED, message(language, MSG_HELP_TITLE));
    draw_paragraph(area_part(area, 1, 1, width - 4, height), ROLE_PLAIN, words);
}
