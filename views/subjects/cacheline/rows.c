/* A table of cache lines from afar: a row for each line, or just a mark for each slot. */
#include "subjects/cacheline/view.h"
#include "subjects/cacheline/wording.h"

enum {
    SLOT_WIDTH_MAX = 18,
    TAGS_FROM_WIDTH = 13,
    MAP_CELL_WIDTH = 2 * LINE_SLOTS + 2 /* a bucket, one child, and the brackets of its number */
};

Mark mark_of_slot(const LineView *view, const CacheLine *line, size_t index) {
    const TableEntry *const entry = line->slots[index].entry;
    for (size_t i = 0; view->moved != NULL && i < view->moved->count; i++) {
        if (view->moved->first[i] == entry) {
            return MARK_CHANGED;
        }
    }
    if (view->is_scanning) {
        const uint64_t hash = key_hash(view->scene->ctx, sds_bytes(entry->key));
        return ((hash ^ view->focus) & (table_smaller_size(view->table) - 1)) == 0 ? MARK_VISITED
                                                                                   : MARK_NONE;
    }
    return view->marked.line == line && view->marked.index == index ? view->mark : MARK_NONE;
}

static int number_width(const LineView *view) {
    return text_width(text_format("%zu", table_larger_size(view->table) - 1).s);
}

/* A run of `count` buckets that has the focus in it. */
typedef struct {
    size_t side, count;
} Page;

/* A table that has doubled is shown in halves, so that both heirs of an old bucket are in sight. */
static size_t bucket_on_page(const LineView *view, Page page, size_t i) {
    const size_t size = table_size(view->table, page.side);
    const size_t focus = view->focus & (size - 1);
    if (view->in_scan_order) {
        return scan_order(scan_order(focus, size) / page.count * page.count + i, size);
    }
    if (page.side == 1 && page.count > 1 && size == 2 * table_size(view->table, 0)) {
        const size_t run = page.count / 2;
        return focus % (size / 2) / run * run + i % run + i / run * (size / 2);
    }
    return focus / page.count * page.count + i;
}

static size_t rows_of_page(const LineView *view, Page page) {
    size_t rows = page.count;
    for (size_t i = 0; i < page.count; i++) {
        rows += chain_children(
            lines_chain(&view->lines->arrays[page.side], bucket_on_page(view, page, i)));
    }
    return rows;
}

static void draw_slots(const LineView *view, Area row, const CacheLine *line, Role unmarked) {
    const int width = min_int((row.width - 1) / LINE_SLOTS, SLOT_WIDTH_MAX);
    for (size_t i = 0; i < LINE_SLOTS; i++) {
        const Area cell =
            area_part(row, put(row, (int)i * width, 0, ROLE_MUTED, "│"), 0, width - 1, 1);
        if (line_holds(line, i)) {
            const Mark mark = mark_of_slot(view, line, i);
            const int x = width < TAGS_FROM_WIDTH
                              ? 0
                              : put(cell, 0, 0, ROLE_MUTED, tag_text(line->tags[i]).s) + 1;
            put(cell, x, 0, mark_role(mark, unmarked),
                marked_name(mark, sds_bytes(line->slots[i].entry->key), cell.width - x).s);
        } else if (line->has_child && i == LINK_SLOT) {
            put(cell, 0, 0, ROLE_ACCENT, scene_words(view->scene, MSG_LINE_LINK));
        } else {
            put(cell, 0, 0, ROLE_MUTED, "·");
        }
    }
    put(row, LINE_SLOTS * width, 0, ROLE_MUTED, "│");
}

static bool is_behind_cursor(const LineView *view, size_t size, size_t bucket) {
    return view->in_scan_order &&
           (view->is_scan_over || scan_order(bucket, size) < scan_order(view->focus, size));
}

/* The rehash index; or in a scan, the cursor and its wake. */
static const char *pointer_at(const LineView *view, size_t side, size_t bucket) {
    const size_t size = table_size(view->table, side);
    if (is_behind_cursor(view, size, bucket)) {
        return "║";
    }
    const bool is_next = view->in_scan_order ? bucket == (view->focus & (size - 1))
                                             : side == 0 && table_is_rehashing(view->table) &&
                                                   table_used(view->table, 0) > 0 &&
                                                   bucket == table_rehash_index(view->table);
    return is_next ? "▶" : "";
}

/* Returns the row after its last. */
static int draw_chain(const LineView *view, Area area, int y, size_t side, size_t bucket) {
    const LineArray *const array = &view->lines->arrays[side];
    const int edge = max_int(number_width(view), 2) + 3;
    const bool is_behind = is_behind_cursor(view, array->size, bucket);
    put(area, 1, y, ROLE_ACCENT, pointer_at(view, side, bucket));
    put_right(area, edge - 1, y, ROLE_STRONG, text_format("%zu", bucket).s);
    if (side == 0 && view->moved != NULL && bucket == view->focus) {
        const Message id = view->moved->count > 0 ? MSG_JUST_EMPTIED : MSG_JUST_SKIPPED;
        put(area, edge, y, ROLE_VISITED, text_format("═══ %s ═══", scene_words(view->scene, id)).s);
        return y + 1;
    }
    for (const CacheLine *line = &array->buckets[bucket]; line != NULL && y < area.height;
         line = line_child(line), y++) {
        if (line != &array->buckets[bucket]) {
            put(area, 1, y, ROLE_ACCENT, is_behind ? "║" : "");
            put(area, edge - 2, y, ROLE_MUTED, "└▶");
        }
        draw_slots(view, area_part(area, edge, y, area.width, 1), line,
                   is_behind ? ROLE_MUTED : ROLE_PLAIN);
    }
    return y;
}

static void draw_side(const LineView *view, Area area, size_t side) {
    const Language language = view->scene->language;
    const size_t size = table_size(view->table, side);
    const size_t room = (size_t)max_int(area.height - 1, 1);
    Page page = {side, min_size(size, side + 1)};
    while (page.count < size && rows_of_page(view, (Page){side, 2 * page.count}) <= room) {
        page.count *= 2;
    }
    const Text heading =
        table_is_rehashing(view->table)
            ? SAY(language, side == 0 ? MSG_OLD_TABLE : MSG_NEW_TABLE,
                  so_many_in(language, table_role(view->table), table_used(view->table, side)))
            : SAY(language, MSG_LINES_ONE_TABLE, size);
    const int x = put(area, 1, 0, ROLE_STRONG, heading.s) + 2;
    if (page.count < size) {
        const size_t first = bucket_on_page(view, page, 0);
        const int end =
            draw_viewport(area, x, 0, 12, view->in_scan_order ? scan_order(first, size) : first,
                          page.count, size);
        put(area, end + 1, 0, ROLE_MUTED, SAY(language, MSG_MORE_BUCKETS, size - page.count).s);
    }
    int y = 1;
    for (size_t i = 0; i < page.count; i++) {
        y = draw_chain(view, area, y, side, bucket_on_page(view, page, i));
    }
}

void draw_line_rows(const LineView *view, Area area) {
    if (!table_is_rehashing(view->table)) {
        draw_side(view, area, 0);
        return;
    }
    /* The larger table gets the larger share, though neither more than it is likely to fill. */
    const size_t old_size = table_size(view->table, 0);
    const bool grows = table_size(view->table, 1) > old_size;
    const int share = grows ? area.height * 2 / 5 : area.height * 3 / 5;
    const int split = (int)min_size((size_t)share, 2 * old_size + 2);
    draw_side(view, area_part(area, 0, 0, area.width, split), 0);
    draw_side(view, area_part(area, 0, split, area.width, area.height), 1);
}

static void draw_map_cell(const LineView *view, Area cell, size_t side, size_t bucket) {
    const LineArray *const array = &view->lines->arrays[side];
    const bool in_play = side == view->side && bucket == (view->focus & (array->size - 1));
    int x = number_width(view) + 2;
    put_right(cell, x, 0, in_play ? ROLE_VISITED : ROLE_MUTED,
              text_format(in_play ? "(%zu)" : "%zu ", bucket).s);
    for (const CacheLine *line = &array->buckets[bucket]; line != NULL; line = line_child(line)) {
        for (size_t i = 0; i < LINE_SLOTS; i++) {
            const char *const unused = line->has_child && i == LINK_SLOT ? "→" : "·";
            x = put(cell, x, 0, in_play ? ROLE_VISITED : ROLE_MUTED,
                    line_holds(line, i) ? "●" : unused);
        }
    }
}

void draw_line_map(const LineView *view, Area area) {
    const bool has_two = table_is_rehashing(view->table);
    const int width = number_width(view) + MAP_CELL_WIDTH;
    const int left = has_two ? 6 : 1;
    size_t columns = 1;
    while ((int)(2 * columns) * width <= area.width - left) {
        columns *= 2;
    }
    for (size_t side = 0; side < (has_two ? 2 : 1); side++) {
        const size_t count =
            min_size(table_size(view->table, side), has_two ? columns : 2 * columns);
        const size_t first = view->focus & (table_size(view->table, side) - 1) & ~(count - 1);
        if (has_two) {
            put(area, 1, (int)side, ROLE_STRONG,
                scene_words(view->scene, side == 0 ? MSG_LINES_OLD : MSG_LINES_NEW));
        }
        for (size_t i = 0; i < count; i++) {
            draw_map_cell(view,
                          area_part(area, left + (int)(i % columns) * width,
                                    (int)(side + i / columns), width - 1, 1),
                          side, first + i);
        }
    }
}
