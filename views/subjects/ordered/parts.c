/* Times, items, and the branches of a radix tree. */
#include "subjects/ordered/parts.h"

#include "canvas/legend.h"

enum {
    CELL_MIN = 9,
    CELL_MAX = 14,
    CELLS_A_LINE = SEGMENT_MAX / 2,
    END_COLUMNS = 4 /* kept for what a list ends with */
};

Text time_text(const Scene *scene, uint64_t unix_ms, int width) {
    const Text text = text_instant(since_start_ms(&scene->ctx->clock, unix_ms));
    const Bytes whole = bytes_of(text.s);
    const bool drops_unit = (int)whole.length > width && whole.data[whole.length - 1] == 's';
    return text_cut(bytes_slice(whole, 0, whole.length - (drops_unit ? 2 : 0)), width);
}

void draw_dot(const Scene *scene, const InPlay *in_play, const Expiring *item, Area cell) {
    if (item_mark(in_play, item) != MARK_NONE) {
        put(cell, 0, 0, mark_role(in_play->mark, ROLE_PLAIN), "◉");
    } else {
        put(cell, 0, 0, is_dead(scene, item) ? ROLE_DEAD : ROLE_ALIVE,
            is_dead(scene, item) ? "x" : "o");
    }
}

void draw_dot_legend(const Scene *scene, const InPlay *in_play, Message other, Area row,
                     Area drawing) {
    const LegendEntry legend[] = {
        {ROLE_ALIVE, scene_words(scene, MSG_LEGEND_ALIVE)},
        {ROLE_DEAD, scene_words(scene, MSG_LEGEND_JUST_DEAD)},
        {mark_role(in_play->mark, ROLE_PLAIN), scene_words(scene, MSG_EBUCKETS_THIS_ONE)},
        {ROLE_MUTED, scene_words(scene, other)}};
    draw_legend(row, drawing, legend, COUNT_OF(legend));
}

/* `cell` reaches to the right edge, of which `width` columns are this item's. */
static void draw_item(const Scene *scene, const InPlay *in_play, ItemRun run, size_t index,
                      Area cell, int width) {
    const Expiring *const item = run.items[index];
    const Mark mark = item_mark(in_play, item);
    const bool is_linked = run.end != NULL;
    const bool has_moved = run.cut > 0 && index >= run.cut;
    const int x = is_linked ? 0 : put(cell, 0, 0, ROLE_MUTED, "│");
    const int end = put(cell, x, 0, mark_role(mark, has_moved ? ROLE_CHANGED : ROLE_STRONG),
                        marked_name(mark, sds_bytes(item->name), width - 1).s);
    put(cell, x, 1, is_dead(scene, item) ? ROLE_DEAD : ROLE_PLAIN,
        time_text(scene, (uint64_t)item->deadline_ms, width - 1).s);
    if (!is_linked) {
        put(cell, 0, 1, ROLE_MUTED, "│");
        put(cell, width, 0, ROLE_MUTED, "│");
        put(cell, width, 1, ROLE_MUTED, "│");
    } else if (index + 1 == run.cut) {
        put(cell, width - 1, 0, ROLE_CHANGED, "║");
        put(cell, width - 1, 1, ROLE_CHANGED, "║");
    } else {
        const int tip = index + 1 < run.count ? width - 1 : end + 1;
        put_run(cell, end + 1, 0, tip - end - 1, ROLE_MUTED, "─");
        put(cell, tip, 0, ROLE_MUTED, index + 1 < run.count ? "▶" : text_format("→ %s", run.end).s);
    }
}

int draw_items(const Scene *scene, const InPlay *in_play, ItemRun run, Area area) {
    const int room = area.width - END_COLUMNS;
    const int width = min_int(max_int(room / CELLS_A_LINE, CELL_MIN), CELL_MAX);
    const size_t across = (size_t)max_int(room / width, 1);
    const size_t lines = (run.count + across - 1) / across;
    const int pitch = (size_t)area.height + 1 >= 3 * lines ? 3 : 2;
    const size_t shown = min_size(lines, (size_t)max_int((area.height + pitch - 2) / pitch, 1));
    size_t first = 0;
    for (size_t i = 0; i < run.count; i++) {
        first =
            run.items[i] == in_play->item && i / across >= shown ? i / across + 1 - shown : first;
    }
    for (size_t i = first * across; i < min_size(run.count, (first + shown) * across); i++) {
        const Area cell = area_part(area, (int)(i % across) * width,
                                    (int)(i / across - first) * pitch, area.width, 2);
        draw_item(scene, in_play, run, i, cell, width);
    }
    const int rows = (int)shown * pitch - (pitch - 2);
    if (first > 0) {
        put_right(area, area.width - 1, 0, ROLE_MUTED, "…");
    }
    if (first + shown < lines) {
        put_right(area, area.width - 1, rows - 1, ROLE_MUTED, "…");
    }
    return rows;
}

const RadixNode *first_to_show(const Radix *tree, const RadixNode *wanted, int room) {
    const RadixNode *leaf = radix_first(tree);
    for (int i = 0; i < room && leaf != NULL; i++, leaf = radix_next(tree, leaf)) {
        if (leaf == wanted) {
            return radix_first(tree);
        }
    }
    /* As many after it as before, where there are that many. */
    int before = room - 1;
    for (leaf = wanted; before > room / 2 && (leaf = radix_next(tree, leaf)) != NULL;) {
        before--;
    }
    for (leaf = wanted; before > 0; before--) {
        leaf = radix_previous(tree, leaf);
    }
    return leaf;
}

int draw_branch(Area line, const Radix *tree, const RadixNode *leaf, bool is_top, Role role) {
    /* For each byte, whether another way leaves the path there, upward or downward. */
    bool up[RADIX_WIDTH_MAX] = {false};
    bool down[RADIX_WIDTH_MAX] = {false};
    size_t own = 0; /* the first byte that the leaf above does not share */
    for (const RadixNode *fork = tree->root; fork->count > 0;) {
        size_t place = 0;
        while (radix_byte(tree, fork->children[place]->key, fork->depth) !=
               radix_byte(tree, leaf->key, fork->depth)) {
            place++;
        }
        up[fork->depth] = place > 0;
        down[fork->depth] = place + 1 < fork->count;
        own = place > 0 && !is_top ? fork->depth : own;
        fork = fork->children[place];
    }
    int x = 0;
    for (size_t depth = 0; depth < tree->width; depth++, x += BYTE_COLUMNS) {
        static const char *const JOINTS[2][2] = {{"─", "┬"}, {"┴", "┼"}};
        static const char *const TURNS[2] = {"└", "├"};
        if (depth < own) {
            put(line, x, 0, ROLE_MUTED, down[depth] ? "│" : "");
            continue;
        }
        put(line, x, 0, ROLE_MUTED,
            depth == own && !is_top ? TURNS[down[depth]] : JOINTS[up[depth]][down[depth]]);
        put(line, x + 1, 0, role, text_format("%02X", radix_byte(tree, leaf->key, depth)).s);
    }
    return x;
}
