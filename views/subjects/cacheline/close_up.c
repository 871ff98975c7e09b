/* One chain, close up. A line's bits, tags and pointers come in that order in memory; here they are
 * three rows, so that all that belongs to a slot is in one column. */
#include "subjects/cacheline/view.h"
#include "subjects/cacheline/wording.h"

enum {
    LABEL_WIDTH = 12,
    SLOTS_X = LABEL_WIDTH + 2, /* after a column for the child bit */
    SLOT_WIDTH_MAX = 18,
    ROWS_PER_LINE = 4 /* with its upper border */
};

typedef struct {
    const LineView *view;
    Area area;
    int slot_width;
    bool is_searching; /* the lookup has not ended at any slot drawn so far */
} Drawing;

static int slot_x(const Drawing *d, size_t index) {
    return SLOTS_X + (int)index * d->slot_width;
}

static int centre_of(int width) {
    return (width - 1) / 2;
}

/* `joints` are the left corner, those between slots, and the right corner. */
static void draw_border(const Drawing *d, int y, const char *const joints[3]) {
    put_run(d->area, LABEL_WIDTH, y, slot_x(d, LINE_SLOTS) - LABEL_WIDTH, ROLE_MUTED, "─");
    put(d->area, LABEL_WIDTH, y, ROLE_MUTED, joints[0]);
    for (size_t i = 0; i <= LINE_SLOTS; i++) {
        put(d->area, slot_x(d, i), y, ROLE_MUTED, joints[i < LINE_SLOTS ? 1 : 2]);
    }
}

static void draw_element(Drawing *d, Area cell, const CacheLine *line, size_t index) {
    const LineView *const view = d->view;
    const Bytes name = sds_bytes(line->slots[index].entry->key);
    const Mark mark = mark_of_slot(view, line, index);
    const bool is_read = d->is_searching && line->tags[index] == line_tag(view->focus);
    const bool is_false = is_read && !bytes_equal(name, view->name);
    const Mark of_tag = mark == MARK_CHANGED || !is_read ? mark : MARK_VISITED;
    const int centre = centre_of(cell.width);
    d->is_searching = d->is_searching && (!is_read || is_false);
    put_centred(cell, centre, 0, mark == MARK_VISITED ? ROLE_PLAIN : mark_role(mark, ROLE_PLAIN),
                marked_name(mark == MARK_VISITED ? MARK_NONE : mark, bytes_of("1"), 4).s);
    put_centred(cell, centre, 1, mark_role(of_tag, ROLE_PLAIN),
                marked_name(of_tag, bytes_of(tag_text(line->tags[index]).s), 5).s);
    put_centred(cell, centre, 2, is_false ? ROLE_DEAD : mark_role(mark, ROLE_PLAIN),
                marked_name(is_false ? MARK_VISITED : mark, name, cell.width).s);
}

static void draw_line(Drawing *d, int y, const CacheLine *line, Text name) {
    const Scene *const scene = d->view->scene;
    const bool is_leaving = line == d->view->leaving;
    put(d->area, 1, y, is_leaving ? ROLE_DEAD : ROLE_STRONG,
        marked_name(is_leaving ? MARK_LEAVING : MARK_NONE, bytes_of(name.s), LABEL_WIDTH - 1).s);
    static const Message LABELS[] = {MSG_LINE_BITS, MSG_LINE_TAGS, MSG_LINE_POINTERS};
    for (int row = 1; row < ROWS_PER_LINE; row++) {
        put_right(d->area, LABEL_WIDTH - 1, y + row, ROLE_MUTED,
                  scene_words(scene, LABELS[row - 1]));
        put(d->area, LABEL_WIDTH, y + row, is_leaving ? ROLE_DEAD : ROLE_MUTED, "│");
        for (size_t i = 0; i <= LINE_SLOTS; i++) {
            put(d->area, slot_x(d, i), y + row, is_leaving ? ROLE_DEAD : ROLE_MUTED, "│");
        }
    }
    /* The child bit shares a byte with the presence bits, and so their row. */
    put(d->area, LABEL_WIDTH + 1, y + 1, line->has_child ? ROLE_ACCENT : ROLE_MUTED,
        line->has_child ? "1" : "0");
    for (size_t i = 0; i < LINE_SLOTS; i++) {
        const Area cell = area_part(d->area, slot_x(d, i) + 1, y + 1, d->slot_width - 1, 3);
        if (line_holds(line, i)) {
            draw_element(d, cell, line, i);
            continue;
        }
        put_centred(cell, centre_of(cell.width), 0, ROLE_MUTED, "0");
        if (line->has_child && i == LINK_SLOT) {
            put_centred(cell, centre_of(cell.width), 2, ROLE_ACCENT,
                        scene_words(scene, MSG_LINE_LINK));
        }
    }
}

/* How many lines to leave out at the start of a chain, to keep the one in play among `room`. */
static size_t lines_passed(const LineView *view, const CacheLine *chain, size_t room) {
    size_t depth = 0;
    for (; chain != view->marked.line && chain->has_child; chain = line_child(chain)) {
        depth++;
    }
    return depth < room ? 0 : depth + 1 - room;
}

void draw_close_up(const LineView *view, Area area) {
    static const char *const TOP[] = {"┌", "┬", "┐"};
    static const char *const BETWEEN[] = {"├", "┼", "┤"};
    static const char *const BOTTOM[] = {"└", "┴", "┘"};
    const Language language = view->scene->language;
    const LineArray *const array = &view->lines->arrays[view->side];
    const CacheLine *line = lines_chain(array, view->focus);
    const size_t room = (size_t)max_int((area.height - 1) / ROWS_PER_LINE, 1);
    const size_t first = lines_passed(view, line, room);
    Drawing d = {view, area, min_int((area.width - SLOTS_X - 1) / LINE_SLOTS, SLOT_WIDTH_MAX),
                 view->is_lookup};
    int y = 0;
    for (size_t depth = 0; line != NULL && depth < first + room; line = line_child(line), depth++) {
        if (depth >= first) {
            draw_border(&d, y, y == 0 ? TOP : BETWEEN);
            draw_line(&d, y, line,
                      depth == 0 ? SAY(language, MSG_LINE_BUCKET,
                                       text_format("%zu", (size_t)view->focus & (array->size - 1)))
                                 : SAY(language, MSG_LINE_CHILD_NUMBER, depth));
            y += ROWS_PER_LINE;
        }
    }
    draw_border(&d, y, BOTTOM);
    for (size_t i = 0; i < LINE_SLOTS; i++) {
        put_centred(area, slot_x(&d, i) + 1 + centre_of(d.slot_width - 1), 0, ROLE_MUTED,
                    text_format("%zu", i).s);
    }
    put_right(area, LABEL_WIDTH - 1, y, ROLE_MUTED, message(language, MSG_LINE_CHILD_BIT));
    put(area, LABEL_WIDTH + 1, y, ROLE_MUTED, "↑");
}
