/* A triple takes two rows: the real bytes of its three entries, and what they mean. */
#include "subjects/fields/triples.h"

#include "structures/listpackex.h"
#include "subjects/fields/lifelines.h"
#include "subjects/packed/strip.h"

enum {
    GUTTER = 6, /* for a triple's offset */
    HEAD_ROWS = 2,
    TRIPLE_ROWS = 2,
    DEADLINE_WIDTH = 32, /* ten bytes and a bar */
    TEXT_WIDTH_MAX = 44
};

typedef struct {
    const Scene *scene;
    Pack pack;
    int bars[LISTPACKEX_STRIDE + 1]; /* the columns on either side of each entry */
} View;

static View view_of(const Scene *scene, Area area, Pack pack) {
    const int room = max_int(area.width - GUTTER - 1, 0);
    const int deadline = min_int(DEADLINE_WIDTH, room / 2);
    const int value = min_int((room - deadline) * 6 / 13, TEXT_WIDTH_MAX);
    const int field = min_int(room - deadline - value, TEXT_WIDTH_MAX);
    return (View){
        scene,
        pack,
        {GUTTER, GUTTER + field, GUTTER + field + value, GUTTER + field + value + deadline}};
}

static void draw_head(const View *view, Area area, size_t skipped) {
    static const Message CAPTIONS[] = {MSG_CAPTION_FIELD, MSG_CAPTION_VALUE, MSG_CAPTION_DEADLINE};
    const Scene *const scene = view->scene;
    const Bytes bytes = pack_bytes(view->pack);
    int x = put(area, GUTTER + 2, 0, ROLE_PLAIN,
                hex_text(bytes_slice(bytes, 0, LISTPACK_FIRST), LISTPACK_FIRST).s);
    x = put(area, x + 2, 0, ROLE_ACCENT,
            SAY(scene->language, MSG_TRIPLES_HEADER, bytes.length, pack_count(view->pack)).s);
    if (skipped > 0) {
        put(area, x + 2, 0, ROLE_MUTED, SAY(scene->language, MSG_TRIPLES_BEFORE, skipped).s);
    }
    put(area, 0, 1, ROLE_MUTED, scene_words(scene, MSG_TRIPLES_OFFSET));
    for (size_t part = 0; part < LISTPACKEX_STRIDE; part++) {
        const int left = view->bars[part];
        put(area, left, 1, ROLE_MUTED, part == 0 ? "┌" : "┬");
        put_run(area, left + 1, 1, view->bars[part + 1] - left - 1, ROLE_MUTED, "─");
        put(area, left + 1, 1, ROLE_STRONG,
            text_format(" %s ", scene_words(scene, CAPTIONS[part])).s);
    }
    put(area, view->bars[LISTPACKEX_STRIDE], 1, ROLE_MUTED, "┐");
}

static void draw_triple(const View *view, Area area, size_t offset, Mark mark) {
    const int64_t deadline_ms = listpackex_deadline(view->pack.block, offset);
    const Role life = life_role(view->scene, deadline_ms);
    put_right(area, GUTTER - 1, 0, ROLE_MUTED, text_format("%zu", offset).s);
    for (size_t part = 0; part < LISTPACKEX_STRIDE; part++) {
        const int width = view->bars[part + 1] - view->bars[part] - 3;
        const Area cell = area_part(area, view->bars[part] + 2, 0, width, TRIPLE_ROWS);
        const size_t end = pack_next(view->pack, offset);
        put(cell, 0, 0, mark_role(mark, ROLE_PLAIN),
            hex_text(bytes_slice(pack_bytes(view->pack), offset, end),
                     (size_t)max_int((width + 1) / 3, 1))
                .s);
        Digits digits;
        if (part == LISTPACKEX_STRIDE - 1) {
            put(cell, 0, 1, life, life_text(view->scene, deadline_ms).s);
        } else {
            put(cell, 0, 1, life == ROLE_DEAD ? ROLE_DEAD : ROLE_STRONG,
                marked_name(part == 0 ? mark : MARK_NONE, pack_text(view->pack, offset, &digits),
                            width)
                    .s);
        }
        offset = end;
    }
    for (size_t i = 0; i < TRIPLE_ROWS * COUNT_OF(view->bars); i++) {
        put(area, view->bars[i / TRIPLE_ROWS], (int)(i % TRIPLE_ROWS),
            mark == MARK_NONE ? ROLE_MUTED : ROLE_ACCENT, mark == MARK_NONE ? "│" : "║");
    }
}

static void draw_foot(const View *view, Area row, size_t left_out) {
    const Scene *const scene = view->scene;
    const Bytes bytes = pack_bytes(view->pack);
    put(row, GUTTER, 0, ROLE_MUTED, "└");
    put_run(row, GUTTER + 1, 0, view->bars[LISTPACKEX_STRIDE] - GUTTER - 1, ROLE_MUTED, "─");
    put(row, view->bars[LISTPACKEX_STRIDE], 0, ROLE_MUTED, "┘");
    int x = GUTTER + 1;
    if (left_out > 0) {
        x = put(row, x, 0, ROLE_MUTED,
                text_format(" %s ", SAY(scene->language, MSG_TRIPLES_AFTER, left_out).s).s);
    }
    put(row, x, 0, ROLE_ACCENT,
        text_format(" %s %s ", hex_text(bytes_slice(bytes, bytes.length - 1, bytes.length), 1).s,
                    scene_words(scene, MSG_PART_END))
            .s);
}

/* An arrow in the gutter, from the row where the triple stood, which may be out of sight. */
static void draw_move(Area rows, int from, int to) {
    for (int y = max_int(min_int(from, to), 0); y < min_int(max_int(from, to), rows.height); y++) {
        put(rows, 0, y, ROLE_CHANGED, "│");
    }
    if (from >= 0) {
        put(rows, 0, from, ROLE_CHANGED, from < to ? "┌─" : "└─");
    }
    put(rows, 0, to, ROLE_CHANGED, from < to ? "└───▶" : "┌───▶");
}

void draw_triples(const Scene *scene, Area area, Pack pack, size_t marked, Mark mark) {
    const View view = view_of(scene, area, pack);
    const size_t count = pack_count(pack) / LISTPACKEX_STRIDE;
    const size_t room = (size_t)max_int((area.height - HEAD_ROWS - 1) / TRIPLE_ROWS, 1);
    const size_t shown = min_size(count, room);
    const size_t first = marked < room ? 0 : min_size(marked - room / 2, count - shown);
    draw_head(&view, area, first);
    size_t offset = LISTPACK_FIRST;
    int y = HEAD_ROWS;
    for (size_t i = 0; i < first + shown; i++, offset = listpackex_next(pack.block, offset)) {
        if (i >= first) {
            draw_triple(&view, area_part(area, 0, y, area.width, TRIPLE_ROWS), offset,
                        i == marked ? mark : MARK_NONE);
            y += TRIPLE_ROWS;
        }
    }
    const Trace *const trace = scene->trace;
    if (mark == MARK_CHANGED && trace->moved_to == marked + 1 && trace->moved_from != marked + 1) {
        draw_move(area_part(area, 0, HEAD_ROWS, GUTTER, y - HEAD_ROWS),
                  ((int)trace->moved_from - (int)first) * TRIPLE_ROWS - 1,
                  (int)(marked - first) * TRIPLE_ROWS + 1);
    }
    draw_foot(&view, area_part(area, 0, y, area.width, 1), count - first - shown);
}
