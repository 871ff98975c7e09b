/* A string as a row of bytes, each opened into its eight bits. A long one is shown a page at a
 * time, so that nothing moves while the action stays on the page. */
#include "types/bitmap.h"
#include "pictures/pictures.h"
#include "subjects/strings/bitmap_combination.h"
#include "types/string_value.h"

enum {
    BYTE_WIDTH = 19,
    BYTE_ROWS = 4,
    CAPTION_ROWS = 2, /* above the bytes */
    OVERVIEW_WIDTH = 24
};

/* What this step is about. */
typedef struct {
    size_t offset; /* of the bit that decides the page */
    Mark mark;     /* of that bit */
    bool has_range, marks_ones;
    BitRange range;
    size_t first_new; /* the bytes from here on were just added */
    Text caption;
} Focus;

static bool is_string(const Object *value) {
    return value != NULL && value->type == TYPE_STRING;
}

/* The latest command, if it is one of the bitmap family. */
static const Command *bit_command(const Scene *scene) {
    const Command *const command = scene->world->request.command;
    return command != NULL && command->family == FAMILY_BITMAP ? command : NULL;
}

static void focus_on_bit(const Scene *scene, Focus *focus, size_t offset, Mark mark) {
    focus->offset = offset;
    focus->mark = mark;
    focus->caption = SAY(scene->language, MSG_BITMAP_PLACE, offset, offset / 8, offset % 8);
}

/* After its event, a command's bit stays in view. */
static void focus_at_rest(const Scene *scene, Focus *focus) {
    const Command *const command = bit_command(scene);
    int64_t offset = 0;
    if (scene->element_mark == MARK_NONE || command == NULL ||
        !integer_parse(scene->element, &offset)) {
        return;
    }
    focus->offset = (size_t)offset;
    if (command->handler == command_setbit || command->handler == command_getbit) {
        focus_on_bit(scene, focus, focus->offset, scene->element_mark);
    }
}

static Focus focus_of(const Scene *scene) {
    const Event *const event = scene->event;
    Focus focus = {.first_new = SIZE_MAX,
                   .caption = text_of_string(scene_words(scene, MSG_BITMAP_OFFSETS))};
    Bytes key;
    if (event_key(event, &key) && !bytes_equal(key, scene->key)) {
        return focus;
    }
    if (event->kind == EVENT_BITMAP_GROW) {
        const struct bitmap_grow_event *const grow = &event->bitmap_grow;
        focus.offset = grow->offset;
        focus.first_new = grow->from;
        focus.caption = SAY(scene->language, MSG_BITMAP_GROWN, grow->to - grow->from, grow->offset);
    } else if (event->kind == EVENT_BITMAP_COUNT) {
        const struct bitmap_count_event *const count = &event->bitmap_count;
        focus.offset = count->first;
        focus.has_range = focus.marks_ones = true;
        focus.range = (BitRange){count->first, count->last};
        focus.caption =
            SAY(scene->language, MSG_BITMAP_COUNTED, count->first, count->last, count->ones);
    } else if (event->kind == EVENT_BITMAP_FIND) {
        const struct bitmap_find_event *const find = &event->bitmap_find;
        focus.offset = find->last;
        focus.mark = find->found ? MARK_VISITED : MARK_NONE;
        focus.has_range = true;
        focus.range = (BitRange){find->first, find->last};
        focus.caption = SAY(scene->language, find->found ? MSG_BITMAP_FOUND : MSG_BITMAP_SCANNED,
                            find->first, find->last, find->wanted);
    } else {
        focus_at_rest(scene, &focus);
    }
    return focus;
}

static void draw_bit(Area area, const Focus *focus, size_t offset, bool is_set) {
    const int x = 2 + 2 * (int)(offset % 8);
    const bool in_range =
        focus->has_range && offset >= focus->range.first && offset <= focus->range.last;
    const bool stands_out = is_set && (in_range || !focus->has_range);
    put(area, x, 2, stands_out ? ROLE_STRONG : ROLE_MUTED, is_set ? "1" : "0");
    if (in_range) {
        put_run(area, x, 3, offset == focus->range.last ? 1 : 2, ROLE_VISITED, "═");
    }
    if (in_range && is_set && focus->marks_ones) {
        put(area, x, 3, ROLE_ACCENT, "▲");
    }
}

static void mark_bit(Area area, const Focus *focus, bool is_set) {
    const int x = 2 + 2 * (int)(focus->offset % 8);
    const Role role = mark_role(focus->mark, ROLE_PLAIN);
    put(area, x - 1, 2, role, marked_name(focus->mark, bytes_of(is_set ? "1" : "0"), 3).s);
    put(area, x, 3, role, "▲");
}

static void draw_byte(const Scene *scene, Area area, const Focus *focus, Bytes bits, size_t index) {
    const bool is_stored = index < bits.length;
    const bool is_new = is_stored && index >= focus->first_new;
    const bool is_picked = focus->mark != MARK_NONE && focus->offset / 8 == index;
    const Text first = text_format("%zu", 8 * index);
    const Text last = text_format("%zu", 8 * index + 7);
    const int end = put(area, 2, 0, ROLE_MUTED, first.s);
    if (end + text_width(last.s) < BYTE_WIDTH - 2) {
        put_right(area, BYTE_WIDTH - 2, 0, ROLE_MUTED, last.s);
    }
    const Text title =
        is_stored ? text_format("%s%s", is_new ? "+" : "",
                                SAY(scene->language, MSG_BITMAP_BYTE, text_format("%zu", index)).s)
                  : text_of_string(scene_words(scene, MSG_BITMAP_ABSENT));
    const Role plain = is_stored ? ROLE_PLAIN : ROLE_MUTED;
    draw_box(area_part(area, 0, 1, BYTE_WIDTH, BYTE_ROWS - 1),
             is_picked && !focus->has_range ? BORDER_DOUBLE : BORDER_SINGLE,
             is_new ? ROLE_CHANGED : plain, title.s);
    for (size_t offset = 8 * index; is_stored && offset < 8 * index + 8; offset++) {
        draw_bit(area, focus, offset, bitmap_get(bits, offset));
    }
    if (is_picked) {
        mark_bit(area, focus, bitmap_get(bits, focus->offset));
    }
}

void draw_bitmap(const Scene *scene, Area area) {
    if (scene->event->kind == EVENT_BITMAP_COMBINE) {
        draw_bit_combination(scene, area);
        return;
    }
    if (!is_string(scene->value)) {
        draw_other_shape(scene, area);
        return;
    }
    Digits digits;
    const Bytes bits = string_text(scene->value, &digits);
    area = draw_frame(area, SAY(scene->language, MSG_BITMAP_TITLE, text_name(scene->key, 20),
                                bits.length, 8 * bits.length)
                                .s);
    const Focus focus = focus_of(scene);
    const bool is_plain =
        focus.mark == MARK_NONE && !focus.has_range && focus.first_new == SIZE_MAX;
    put(area, 1, 0, is_plain ? ROLE_MUTED : ROLE_STRONG, focus.caption.s);

    const size_t columns = (size_t)max_int((area.width - 2) / BYTE_WIDTH, 1);
    const size_t page = columns * (size_t)max_int((area.height - CAPTION_ROWS - 1) / BYTE_ROWS, 1);
    const size_t first = focus.offset / 8 / page * page;
    const bool reads_beyond = focus.mark != MARK_NONE && focus.offset / 8 >= bits.length;
    const size_t whole = reads_beyond ? focus.offset / 8 + 1 : bits.length;
    const size_t end = min_size(first + page, whole);
    for (size_t i = first; i < end; i++) {
        const int x = 1 + (int)((i - first) % columns) * BYTE_WIDTH;
        const int y = CAPTION_ROWS + (int)((i - first) / columns) * BYTE_ROWS;
        draw_byte(scene, area_part(area, x, y, BYTE_WIDTH, BYTE_ROWS), &focus, bits, i);
    }
    if (whole > page && first < end) {
        const int y = area.height - 1;
        const int x = draw_viewport(area, 1, y, OVERVIEW_WIDTH, first, end - first, whole);
        put(area, x + 2, y, ROLE_MUTED,
            SAY(scene->language, MSG_BITMAP_WINDOW, first, end - 1, bits.length).s);
    }
}

/* Any string can be drawn, but Tab offers only one that is being used as bits. */
bool bitmap_has_subject(const Scene *scene) {
    return scene->event->kind == EVENT_BITMAP_COMBINE ||
           (is_string(scene->value) && bit_command(scene) != NULL);
}
