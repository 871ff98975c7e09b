/* Each listing is a message, and a step's row says which line it is on. */
#include "player/pseudocode.h"

#include "strings/lines.h"

static CodeLine line_of(const Scene *scene) {
    const Step *const step = step_of(scene->event->kind);
    return step->code_for == NULL ? step->code : step->code_for(scene->event);
}

int pseudocode_height(const Scene *scene) {
    const CodeLine code = line_of(scene);
    return code.line == 0
               ? 0
               : text_wrapped_height(bytes_of(scene_words(scene, code.listing)), CODE_WIDTH) + 2;
}

void draw_pseudocode(const Scene *scene, Area area) {
    const int current = line_of(scene).line - 1;
    Bytes rest = bytes_of(scene_words(scene, line_of(scene).listing));
    area = draw_box(area, BORDER_SINGLE, ROLE_VISITED, scene_words(scene, MSG_CODE_TITLE));
    put(area, 0, current, ROLE_ACCENT, "▶");
    int y = 0;
    for (Bytes line; lines_next(&rest, &line); y++) {
        put_bytes(area, 2, y, y == current ? ROLE_CHANGED : ROLE_PLAIN, line);
    }
}
