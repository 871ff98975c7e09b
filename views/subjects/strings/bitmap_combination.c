/* BITOP as a sum on paper: the sources one above another, a rule, and the result below. */
#include "subjects/strings/bitmap_combination.h"

#include "pictures/pictures.h"
#include "types/bitmap.h"

enum {
    NAME_COLUMN = 7,
    NAME_WIDTH = 12,
    BITS_COLUMN = NAME_COLUMN + NAME_WIDTH + 1,
    BYTE_WIDTH = 9,
    OTHER_ROWS = 6 /* the heading, the rule, the result, a gap, the legend and the overview */
};

static void draw_row(Area area, int y, Bytes bits, size_t shown, Role ones) {
    for (size_t offset = 0; offset < 8 * shown; offset++) {
        const int x = BITS_COLUMN + (int)(offset + offset / 8);
        if (bitmap_get(bits, offset)) {
            put(area, x, y, ones, "1");
        } else {
            put(area, x, y, ROLE_MUTED, offset / 8 < bits.length ? "0" : "·");
        }
    }
}

void draw_bit_combination(const Scene *scene, Area area) {
    const struct bitmap_combine_event *const event = &scene->event->bitmap_combine;
    const BitCombination *const live = event->live;
    const char *const operation = BIT_OPERATION_NAMES[live->operation];
    area = draw_frame(area, SAY(scene->language, MSG_BITMAP_COMBINED, text_name(event->key, 20),
                                operation, live->count)
                                .s);
    const size_t shown =
        min_size(live->result.length, (size_t)max_int((area.width - BITS_COLUMN) / BYTE_WIDTH, 1));
    const size_t room = (size_t)max_int(area.height - OTHER_ROWS, 2);
    const size_t rows = live->count <= room ? live->count : room - 1;
    int y = max_int((area.height - OTHER_ROWS - (int)rows) / 2, 0);
    for (size_t i = 0; i < shown; i++) {
        put(area, BITS_COLUMN + (int)i * BYTE_WIDTH, y, ROLE_MUTED,
            SAY(scene->language, MSG_BITMAP_BYTE, i).s);
    }
    for (size_t i = 0; i < rows; i++) {
        put(area, 1, ++y, ROLE_ACCENT, i > 0 || live->count == 1 ? operation : "");
        put(area, NAME_COLUMN, y, ROLE_PLAIN, text_name(live->keys[i], NAME_WIDTH).s);
        draw_row(area, y, live->sources[i], shown, ROLE_STRONG);
    }
    if (rows < live->count) {
        put(area, NAME_COLUMN, ++y, ROLE_MUTED,
            SAY(scene->language, MSG_MORE_KEYS, live->count - rows).s);
    }
    put_run(area, 1, ++y, BITS_COLUMN - 2 + (int)shown * BYTE_WIDTH, ROLE_PLAIN, "─");
    put(area, NAME_COLUMN, ++y, ROLE_CHANGED, marked_name(MARK_CHANGED, event->key, NAME_WIDTH).s);
    draw_row(area, y, live->result, shown, ROLE_CHANGED);
    if (live->operation > BITS_NOT) { /* whose names do not say what they do */
        static const Message RULES[] = {[BITS_DIFF] = MSG_BITMAP_RULE_DIFF,
                                        [BITS_DIFF1] = MSG_BITMAP_RULE_DIFF1,
                                        [BITS_AND_OR] = MSG_BITMAP_RULE_AND_OR,
                                        [BITS_ONE] = MSG_BITMAP_RULE_ONE};
        put(area, NAME_COLUMN, y + 1, ROLE_ACCENT, scene_words(scene, RULES[live->operation]));
    }
    if (event->padded) {
        put(area, 1, area.height - 2, ROLE_MUTED, scene_words(scene, MSG_BITMAP_PADDING));
    }
    if (shown < live->result.length) {
        put(area, 1, area.height - 1, ROLE_MUTED,
            SAY(scene->language, MSG_BITMAP_WINDOW, 0, shown - 1, live->result.length).s);
    }
}
