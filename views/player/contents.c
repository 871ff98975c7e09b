/* The list is centred as a block. */
#include "player/contents.h"

#include "canvas/shapes.h"

bool contents_are_due(const Scene *scene, const Script *script) {
    return script->chapter_count > 1 && scene->moment->step == 1 && !scene->is_pinned &&
           (scene->event->kind != EVENT_NOTE || scene->moment->input->form <= NOTE_QUESTION);
}

void draw_contents(const Scene *scene, const Script *script, Area area) {
    const Input *const end = script->inputs + script->count;
    area = draw_frame(area, scene_words(scene, MSG_CONTENTS_TITLE));
    int width = bytes_width(script->title, area.width);
    for (const Input *input = script->inputs; input < end; input++) {
        width = max_int(
            width, input->kind == INPUT_CHAPTER ? 4 + bytes_width(input->text, area.width) : 0);
    }
    const int x = max_int((area.width - width) / 2, 1);
    const int top = max_int((area.height - (int)min_size(script->chapter_count, 999) - 2) / 2, 0);
    put_bytes(area, x, top, ROLE_ACCENT, script->title);
    size_t number = 0;
    for (const Input *input = script->inputs; input < end; input++) {
        if (input->kind == INPUT_CHAPTER) {
            const int y = top + 2 + (int)number++;
            put_right(area, x + 2, y, ROLE_MUTED, text_of_count(number).s);
            put_bytes(area, x + 4, y, ROLE_PLAIN, input->text);
        }
    }
}
