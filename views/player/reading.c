/* Earlier paragraphs come from the timeline's entries, so the cost is what is on screen. */
#include "player/reading.h"

#include "script/grid.h"
#include "strings/lines.h"

static bool is_sheet(const Input *input) {
    return input->kind == INPUT_NOTE && (input->form == NOTE_CODE || input->form == NOTE_TABLE);
}

static void draw_rule(Area area, const GridLayout *layout, int y, const char *const joints[3]) {
    int x = put(area, 0, y, ROLE_MUTED, joints[0]);
    for (size_t column = 0; column < layout->count; column++) {
        x = put_run(area, x, y, layout->widths[column] + 2, ROLE_MUTED, "─");
        x = put(area, x, y, ROLE_MUTED, joints[column + 1 < layout->count ? 1 : 2]);
    }
}

static int draw_row(Area area, const GridLayout *layout, int y, Role role, Bytes row) {
    const int height = grid_row_height(layout, row);
    int x = 0;
    for (size_t column = 0; column <= layout->count; column++) {
        for (int line = 0; line < height; line++) {
            put(area, x, y + line, ROLE_MUTED, "│");
        }
        if (column < layout->count) {
            draw_paragraph(area_part(area, x + 2, y, layout->widths[column], area.height - 1 - y),
                           role, grid_take_cell(&row, column));
            x += layout->widths[column] + 3;
        }
    }
    return y + height;
}

static void draw_table(Area area, Bytes table) {
    const GridLayout layout = grid_layout(table, area.width);
    const int bottom = min_int(layout.rows + 1, area.height - 1);
    area = area_part(area, 0, (area.height - 1 - bottom) / 2, area.width, bottom + 1);
    Bytes row;
    lines_next(&table, &row);
    int y = draw_row(area, &layout, 1, ROLE_ACCENT, row);
    draw_rule(area, &layout, y++, (const char *const[]){"├", "┼", "┤"});
    while (y < bottom && lines_next(&table, &row)) {
        y = draw_row(area, &layout, y, ROLE_PLAIN, row);
    }
    draw_rule(area, &layout, 0, (const char *const[]){"┌", "┬", "┐"});
    draw_rule(area, &layout, bottom, (const char *const[]){"└", "┴", "┘"});
}

static const Input *input_back(const Scene *scene, size_t back) {
    const size_t current = timeline_index(scene->timeline, scene->moment);
    return back <= current ? scene->timeline->entries[current - back].input : NULL;
}

/* Whether only notes stand between this step and its chapter's heading. */
static bool has_nothing_to_draw(const Scene *scene) {
    for (size_t back = 1; back < LOOKING_BACK_MAX; back++) {
        const Input *const input = input_back(scene, back);
        if (input == NULL || input->kind != INPUT_NOTE) {
            return input == NULL || input->kind == INPUT_CHAPTER || input->kind == INPUT_START;
        }
    }
    return true;
}

/* Draws an entry with its last row just above `bottom`, and returns where it starts. */
static int draw_above(Area area, int bottom, const Entry *entry) {
    const Input *const input = entry->input;
    const bool is_command = input_has_replies(input);
    const Bytes reply = bytes_of(is_command && entry->reply != NULL ? entry->reply : "");
    if (input->kind != INPUT_NOTE && input->kind != INPUT_CHAPTER && !is_command) {
        return bottom;
    }
    const int left = is_command ? 2 : 0;
    const int rows = text_wrapped_height(input->text, area.width - left);
    const int top = bottom - rows - text_wrapped_height(reply, area.width - left);
    Bytes rest = input->text;
    int y = top;
    put(area, 0, top, ROLE_MUTED, is_command ? ">" : "");
    for (Bytes line; text_wrap_next(&rest, area.width - left, &line); y++) {
        put_bytes(area, left, y, input->kind == INPUT_CHAPTER ? ROLE_ACCENT : ROLE_PLAIN, line);
    }
    rest = reply;
    for (Bytes line; text_wrap_next(&rest, area.width - left, &line); y++) {
        put_bytes(area, left, y, ROLE_VISITED, line);
    }
    return top;
}

/* From the bottom up, so that the text runs on into the note below it, as on a page that scrolls.
 */
static void draw_page(const Scene *scene, const Script *script, Area area) {
    const Entry *const entries = scene->timeline->entries;
    size_t index = timeline_index(scene->timeline, scene->moment);
    area = area_part(area, 1, 0, area.width - 2, area.height);
    int top = area.height;
    for (size_t seen = 0; index > 0 && top > 0 && seen < LOOKING_BACK_MAX; index--, seen++) {
        const bool runs_on =
            input_has_replies(entries[index].input) && input_has_replies(entries[index - 1].input);
        const int bottom = top - (runs_on ? 0 : 1);
        const int above = draw_above(area, bottom, &entries[index - 1]);
        top = above < bottom ? above : top;
    }
    put_bytes(area, 0, index == 0 ? top - 2 : -1, ROLE_ACCENT, script->title);
}

bool draw_reading(const Scene *scene, const Script *script, Area area) {
    const Input *const note = scene->moment->input;
    if (scene->event->kind != EVENT_NOTE) {
        return false;
    }
    if (note->form == NOTE_TABLE) {
        draw_table(area, note->text);
    } else if (note->form == NOTE_CODE) {
        area = draw_frame(area, scene_words(scene, MSG_ONLY_SHOWN));
        draw_paragraph(area_part(area, 1, 0, area.width - 2, area.height), ROLE_PLAIN, note->text);
    } else if (script->is_article && !scene->is_pinned && has_nothing_to_draw(scene)) {
        draw_page(scene, script, area);
    } else {
        return false;
    }
    return true;
}

Bytes note_words(const Scene *scene) {
    const Input *input = scene->moment->input;
    for (size_t back = 1; input != NULL && is_sheet(input); back++) {
        input = back < LOOKING_BACK_MAX ? input_back(scene, back) : NULL;
    }
    return input != NULL && input->kind == INPUT_NOTE ? input->text : bytes_of("");
}
