/* Measuring and drawing the boxes of a strip. */
#include "subjects/packed/strip.h"

void block_add(Block *block, Text above, Text below, Role role) {
    block->parts[block->count++] = (Part){above, below, role};
}

Text hex_text(Bytes bytes, size_t most) {
    const size_t shown = bytes.length > most ? most - 1 : bytes.length;
    Text text = {""};
    for (size_t i = 0; i < shown; i++) {
        text_append(&text, text_format(i == 0 ? "%02x" : " %02x", (unsigned char)bytes.data[i]).s);
    }
    text_append(&text, shown < bytes.length ? " …" : "");
    return text;
}

static int part_width(const Part *part) {
    return max_int(text_width(part->above.s), text_width(part->below.s));
}

/* Finds room for something this wide, and returns whether to draw it. */
static bool make_room(Strip *strip, int width) {
    if (strip->x > 0 && strip->x + width > strip->area.width) {
        strip->x = 0;
        strip->y += STRIP_ROWS;
    }
    strip->overflowed |= strip->y + STRIP_ROWS > strip->area.height;
    return !strip->dry && !strip->overflowed;
}

void strip_add(Strip *strip, const Block *block) {
    int width = 1;
    for (size_t i = 0; i < block->count; i++) {
        width += part_width(&block->parts[i]) + 1;
    }
    width = max_int(width, text_width(block->caption.s) + 4);
    if (make_room(strip, width)) {
        const Area box = area_part(strip->area, strip->x, strip->y, width, STRIP_ROWS);
        const bool marked = block->mark != MARK_NONE;
        const Role edge = block->mark == MARK_VISITED ? ROLE_VISITED : ROLE_ACCENT;
        const Area inside = draw_box(box, marked ? BORDER_DOUBLE : BORDER_SINGLE,
                                     marked ? edge : ROLE_MUTED, block->caption.s);
        int x = 0;
        for (size_t i = 0; i < block->count; i++) {
            const Part *const part = &block->parts[i];
            put(inside, x, 0, block->mark >= MARK_CHANGED ? ROLE_CHANGED : ROLE_PLAIN,
                part->above.s);
            put(inside, x, 1, part->role, part->below.s);
            x += part_width(part) + 1;
            for (int y = 0; y < 2 && i + 1 < block->count; y++) {
                put(inside, x - 1, y, ROLE_MUTED, "│");
            }
        }
    }
    strip->x += width;
}

void strip_add_gap(Strip *strip, Language language, size_t count) {
    if (count == 0) {
        return;
    }
    const Text text = SAY(language, MSG_MORE, count);
    const int width = text_width(text.s) + 2;
    if (make_room(strip, width)) {
        put_centred(strip->area, strip->x + width / 2, strip->y + 1, ROLE_MUTED, "…");
        put(strip->area, strip->x + 1, strip->y + 2, ROLE_MUTED, text.s);
    }
    strip->x += width;
}
