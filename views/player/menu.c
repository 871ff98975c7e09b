/* The titles and opening words are read from the lessons themselves. */
#include "player/menu.h"

#include "canvas/shapes.h"
#include "player/library.h"
#include "script/read.h"

#include <inttypes.h>

enum {
    MENU_WIDTH = 78,
    TRACKS_WIDTH = 26,
    LIST_ROWS = MENU_ROWS + 3
};

static const Message ROW_NAMES[MENU_ROWS] = {
    MSG_TRACK_BASICS,     MSG_TRACK_ENCODINGS, MSG_TRACK_TABLES, MSG_TRACK_TIME, MSG_TRACK_THREAD,
    MSG_TRACK_DURABILITY, MSG_TRACK_USES,      MSG_TRACK_CLAIMS, MSG_SANDBOX,    MSG_MENU_DRILL};

const char *menu_row_name(size_t row, Language language) {
    return message(language, ROW_NAMES[row]);
}

Text standing_text(Standing standing, const Script *script, Language language) {
    if (standing.is_done) {
        return text_of_string(message(language, MSG_MENU_DONE));
    }
    return standing.step > 1
               ? text_format("%" PRId64 "/%zu", standing.chapter, script->chapter_count)
               : text_of_string("");
}

Bytes opening_words(const Script *script) {
    for (const Input *input = script->inputs; input < script->inputs + script->count; input++) {
        if (input->kind == INPUT_NOTE) {
            return input->text;
        }
    }
    return bytes_of("");
}

size_t menu_row_of(size_t choice) {
    return choice < LESSON_COUNT ? LESSONS[choice].track : TRACK_COUNT + choice - LESSON_COUNT;
}

size_t menu_first_of_row(size_t row) {
    size_t choice = 0;
    while (menu_row_of(choice) < row) {
        choice++;
    }
    return choice;
}

Text record_trouble(const Record *record, Language language) {
    static const Message TROUBLES[] = {[RECORD_DAMAGED] = MSG_RECORD_DAMAGED,
                                       [RECORD_TOO_NEW] = MSG_RECORD_TOO_NEW,
                                       [RECORD_UNWRITABLE] = MSG_RECORD_UNWRITABLE};
    return record->health == RECORD_SOUND ? text_of_string("")
                                          : SAY(language, TROUBLES[record->health],
                                                text_cut(bytes_of(record->path.text), 300));
}

static void draw_rows(Area area, Language language, size_t current, const Record *record) {
    const int shift = max_int((int)current + 2 - area.height, 0);
    for (size_t row = 0; row < MENU_ROWS; row++) {
        const int y = (int)row + (row >= TRACK_COUNT ? 1 : 0) - shift;
        const char *const extra = row == TRACK_COUNT ? "s" : "d";
        size_t done = 0;
        put(area, 0, y, ROLE_ACCENT, row == current ? "▶" : "");
        put(area, 2, y, ROLE_MUTED, row < TRACK_COUNT ? text_of_count(row + 1).s : extra);
        put(area, 4, y, row == current ? ROLE_ACCENT : ROLE_STRONG, menu_row_name(row, language));
        if (row < TRACK_COUNT) {
            const size_t first = menu_first_of_row(row);
            const size_t end = menu_first_of_row(row + 1);
            for (size_t i = first; i < end; i++) {
                done += record_standing(record, LESSONS[i].name).is_done ? 1 : 0;
            }
            put_right(area, area.width - 1, y, done > 0 ? ROLE_ALIVE : ROLE_MUTED,
                      text_format("%zu/%zu", done, end - first).s);
        }
    }
}

static void draw_lessons(Area area, Language language, size_t chosen, const Record *record) {
    const size_t track = LESSONS[chosen].track;
    const size_t first = menu_first_of_row(track);
    const int shift = max_int((int)(chosen - first) + 1 - area.height, 0);
    for (size_t i = first; i < menu_first_of_row(track + 1); i++) {
        const int y = (int)(i - first) - shift;
        const Standing standing = record_standing(record, LESSONS[i].name);
        Script *const script = lesson_script(&LESSONS[i], language);
        put_run(area, 0, y, area.width, i == chosen ? ROLE_BAR : ROLE_PLAIN, " ");
        put(area, 0, y, i == chosen ? ROLE_BAR : ROLE_PLAIN,
            text_format("%s %s", i == chosen ? "▶" : " ", text_cut(script->title, area.width - 9).s)
                .s);
        put_right(area, area.width - 1, y, i == chosen ? ROLE_BAR : ROLE_ALIVE,
                  standing_text(standing, script, language).s);
        script_free(script);
    }
}

static void draw_opening(Area area, Language language, const Lesson *lesson) {
    Script *const script = lesson_script(lesson, language);
    const int rows = draw_paragraph(area, ROLE_PLAIN, opening_words(script));
    put(area, 0, rows, ROLE_MUTED, text_format("keystep play %s", lesson->name).s);
    script_free(script);
}

void draw_menu(Area area, Language language, size_t chosen, const Record *record) {
    const int width = min_int(area.width - 2, MENU_WIDTH);
    area = area_part(area, (area.width - width) / 2, max_int((area.height - 24) / 3, 0) + 1, width,
                     min_int(area.height - 2, 30));
    put(area, put(area, 2, 0, ROLE_ACCENT, "keystep") + 2, 0, ROLE_PLAIN,
        message(language, MSG_TAGLINE));
    const int left = width < MENU_WIDTH - 16 ? 0 : TRACKS_WIDTH;
    const int rows = min_int(LIST_ROWS, area.height - 2);
    draw_rows(area_part(area, 0, 3, left, rows - 2), language, menu_row_of(chosen), record);
    const Area list = draw_frame(area_part(area, left, 2, width - left, rows),
                                 menu_row_name(menu_row_of(chosen), language));
    const Area below = area_part(area, 2, 2 + rows, width - 2, area.height - rows - 2);
    const Text trouble = record_trouble(record, language);
    if (chosen < LESSON_COUNT) {
        draw_lessons(list, language, chosen, record);
    } else {
        draw_paragraph(area_part(list, 1, 0, list.width - 2, list.height), ROLE_PLAIN,
                       bytes_of(message(language, chosen == LESSON_COUNT ? MSG_SANDBOX_WELCOME
                                                                         : MSG_MENU_ABOUT_DRILL)));
    }
    if (trouble.s[0] != '\0') {
        draw_paragraph(below, ROLE_DEAD, bytes_of(trouble.s));
    } else if (chosen < LESSON_COUNT) {
        draw_opening(below, language, &LESSONS[chosen]);
    }
}
