/* The titles and chapters are read from the lessons themselves. */
#include "player/menu.h"

#include "canvas/shapes.h"
#include "player/library.h"

enum {
    MENU_WIDTH = 76,
    PREVIEW_ROWS = 10
};

static void draw_item(Area area, int y, Language language, size_t index, bool is_chosen) {
    const Role role = is_chosen ? ROLE_BAR : ROLE_STRONG;
    put_run(area, 2, y, area.width - 2, is_chosen ? ROLE_BAR : ROLE_PLAIN, " ");
    put(area, 0, y, ROLE_ACCENT, is_chosen ? "▶" : "");
    if (index == LESSON_COUNT) {
        put(area, 4, y, role, "s");
        put(area, 7, y, role, message(language, MSG_SANDBOX));
        put_right(area, area.width - 1, y, is_chosen ? ROLE_BAR : ROLE_MUTED,
                  message(language, MSG_MENU_SANDBOX));
        return;
    }
    Script *const script = lesson_script(&LESSONS[index], language);
    put_right(area, 5, y, role, text_of_count(index + 1).s);
    put_bytes(area, 7, y, role, script->title);
    put_right(area, area.width - 1, y, is_chosen ? ROLE_BAR : ROLE_MUTED,
              area.width < MENU_WIDTH ? "" : LESSONS[index].name);
    script_free(script);
}

static void draw_preview(Area area, Language language, size_t index) {
    if (index == LESSON_COUNT) {
        area = draw_frame(area, message(language, MSG_SANDBOX));
        draw_paragraph(area_part(area, 1, 0, area.width - 2, area.height), ROLE_PLAIN,
                       bytes_of(message(language, MSG_SANDBOX_WELCOME)));
        return;
    }
    Script *const script = lesson_script(&LESSONS[index], language);
    area = draw_frame(area, text_cut(script->title, area.width).s);
    int y = 0;
    for (size_t i = 0; i < script->count; i++) {
        if (script->inputs[i].kind == INPUT_CHAPTER) {
            put_bytes(area, put(area, 1, y, ROLE_MUTED, "· "), y, ROLE_PLAIN,
                      script->inputs[i].text);
            y++;
        }
    }
    script_free(script);
}

void draw_menu(Area area, Language language, size_t chosen) {
    const int width = min_int(area.width - 2, MENU_WIDTH);
    area = area_part(area, (area.width - width) / 2, max_int((area.height - 24) / 3, 0) + 1, width,
                     min_int(area.height - 2, 30));
    put(area, put(area, 2, 0, ROLE_ACCENT, "keystep") + 2, 0, ROLE_PLAIN,
        message(language, MSG_TAGLINE));
    put(area, 2, 2, ROLE_MUTED, message(language, MSG_MENU_LESSONS));
    const bool has_preview = area.height >= PREVIEW_ROWS + 10;
    const size_t rows =
        min_size((size_t)max_int(area.height - 3 - (has_preview ? PREVIEW_ROWS + 1 : 0), 1),
                 LESSON_COUNT + 1);
    const size_t first = chosen < rows ? 0 : chosen + 1 - rows;
    for (size_t row = 0; row < rows; row++) {
        draw_item(area, 3 + (int)row, language, first + row, first + row == chosen);
    }
    if (has_preview) {
        draw_preview(area_part(area, 2, 4 + (int)rows, area.width, PREVIEW_ROWS), language, chosen);
    }
}
