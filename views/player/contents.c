/* The list is centred as a block, and scrolls to keep the marked chapter in sight. */
#include "player/contents.h"

enum {
    NUMBERS_WIDTH = 6
};

bool contents_are_due(const Playback *playback) {
    const Screen *const screen = playback_screen(playback);
    if (screen == NULL || playback->wanted != PICTURE_AUTO) {
        return false;
    }
    const Script *const script = playback->scripts[0];
    const bool is_first = screen == playback->screens.at;
    /* Elsewhere, an article has its own text to show. */
    return script->is_article ? is_first && script->chapter_count > 1 && screen->shows_chapters
                              : screen->shows_chapters;
}

static int list_width(const Playback *playback, Area area) {
    const Script *const script = playback->scripts[0];
    int width = text_width(playback->title.s);
    for (const Input *input = script->inputs; input < script->inputs + script->count; input++) {
        width = max_int(width, input->kind == INPUT_CHAPTER
                                   ? NUMBERS_WIDTH + bytes_width(input->text, area.width)
                                   : 0);
    }
    return min_int(width, area.width - NUMBERS_WIDTH - 2);
}

void draw_contents(const Playback *playback, Language language, size_t marked, bool to_choose,
                   Area area) {
    const Script *const script = playback->scripts[0];
    area = draw_frame(area, message(language, MSG_CONTENTS_TITLE));
    const int width = list_width(playback, area);
    const int count = (int)min_size(script->chapter_count, INT16_MAX);
    const int x = max_int((area.width - width - (to_choose ? NUMBERS_WIDTH : 0)) / 2, 1);
    const int spare = area.height - count - 2;
    const int top =
        spare >= 0 ? spare / 2
                   : max_int(min_int(area.height / 2 - (int)min_size(marked, INT16_MAX), 0), spare);
    put(area, x, top, ROLE_ACCENT, playback->title.s);
    size_t number = 0;
    for (const Input *input = script->inputs; input < script->inputs + script->count; input++) {
        const int y = top + 2 + (int)min_size(number, INT16_MAX);
        if (input->kind != INPUT_CHAPTER || ++number > INT16_MAX || y < 0 || y >= area.height) {
            continue;
        }
        const Role passed = number < marked && !to_choose ? ROLE_MUTED : ROLE_PLAIN;
        put(area, x, y, ROLE_ACCENT, number == marked ? "▶" : "");
        put_right(area, x + NUMBERS_WIDTH - 2, y, ROLE_MUTED, text_of_count(number).s);
        put_bytes(area_part(area, 0, 0, x + width, area.height), x + NUMBERS_WIDTH, y,
                  number == marked ? ROLE_STRONG : passed, input->text);
        if (to_choose) {
            put_right(area, x + width + NUMBERS_WIDTH, y, ROLE_MUTED,
                      text_of_count(screens_first_of(&playback->screens, number)).s);
        }
    }
}

void draw_progress(const Playback *playback, Area area) {
    const Screens *const screens = &playback->screens;
    const size_t width = (size_t)area.width;
    const size_t here = (playback_screen_number(playback) - 1) * (width - 1) / (screens->count - 1);
    size_t chapter = screens->at[0].chapter;
    for (size_t x = 0; x < width; x++) {
        const size_t last = x + 1 == width ? screens->count - 1
                                           : ((x + 1) * (screens->count - 1) - 1) / (width - 1);
        const bool opens = screens->at[last].chapter != chapter;
        const char *const line = x < here ? (opens ? "╪" : "═") : (opens ? "┼" : "─");
        put(area, (int)x, 0, x <= here ? ROLE_VISITED : ROLE_MUTED, x == here ? "●" : line);
        chapter = screens->at[last].chapter;
    }
}
