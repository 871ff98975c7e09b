/* SCAN's cursor. The buckets are laid out in the order that it visits them, in which a bucket and
 * those it splits into cover the same stretch; so one mark serves every size of table. */
#include "pictures/pictures.h"
#include "subjects/cacheline/view.h"
#include "subjects/tables/rehash.h"

#include <inttypes.h>
#include <math.h>

enum {
    BUCKET_WIDTH_MIN = 9,
    CHAIN_ROWS = 3
};
#define FINEST (UINT64_C(1) << 32)

typedef struct {
    const Scene *scene;
    const Table *table;
    const struct scan_bucket_event *step; /* NULL between steps */
    uint64_t cursor;
    uint64_t first, span; /* the stretch on screen, of FINEST */
    int width;
} View;

static const Table *table_in_play(const Scene *scene) {
    const Command *const command = scene->world->request.command;
    if (scene->event->kind == EVENT_SCAN_BUCKET) {
        return scene->event->scan_bucket.live;
    }
    const bool of_value =
        scene->world->stage.shown_key.length > 0 ||
        (command != NULL && command->family == FAMILY_SCAN && command->key_position > 0);
    if (!of_value) {
        return &scene->db->keys;
    }
    return scene->value == NULL ? NULL : object_table(scene->value);
}

static bool has_table(const Scene *scene) {
    return table_in_play(scene) != NULL && table_buckets(table_in_play(scene)) > 0;
}

bool scan_has_subject(const Scene *scene) {
    return has_table(scene) && scene->world->stage.scan.buckets > 0;
}

static int column_at(const View *view, uint64_t position) {
    return position < view->first
               ? 0
               : (int)(fmin((double)(position - view->first) / (double)view->span, 1) *
                       view->width);
}

static void draw_chain(const View *view, Area cell, Bucket at, bool in_play) {
    const uint64_t cursor = scan_order(view->cursor, FINEST);
    put(cell, 0, 0, ROLE_MUTED, at.entry == NULL ? "·" : "");
    for (int y = 0; at.entry != NULL && y < cell.height; y++, at = bucket_rest(at)) {
        const Bytes name = sds_bytes(at.entry->key);
        const bool is_behind = scan_order(key_hash(view->scene->ctx, name), FINEST) < cursor;
        const Role role =
            is_behind || (view->step == NULL && view->scene->world->stage.scan.is_over)
                ? ROLE_MUTED
                : ROLE_PLAIN;
        if (y + 1 == cell.height && bucket_rest(at).entry != NULL) {
            put(cell, 0, y, ROLE_MUTED, "…");
        } else if (in_play && is_behind) {
            put(cell, 0, y, ROLE_DEAD,
                text_format("!%s", marked_name(MARK_VISITED, name, cell.width - 1).s).s);
        } else {
            put(cell, 0, y, in_play ? ROLE_VISITED : role,
                marked_name(in_play ? MARK_VISITED : MARK_NONE, name, cell.width).s);
        }
    }
}

/* With no side, only the boundaries of a table of this size. */
static void draw_table(const View *view, Area area, const size_t *side, size_t size) {
    const uint64_t each = FINEST / size;
    const size_t mask = table_smaller_size(view->table) - 1;
    put_run(area, 0, 0, view->width, ROLE_MUTED, "─");
    for (uint64_t place = view->first / each;
         place * each < view->first + view->span && each * (size_t)view->width >= view->span;
         place++) {
        const size_t bucket = scan_order(place, size);
        const int x = column_at(view, place * each);
        const int width = column_at(view, (place + 1) * each) - x;
        const bool in_play =
            view->step != NULL && side != NULL && (bucket & mask) == view->step->bucket;
        const Text label = text_format("┬%zu %s", bucket, bits_text(bucket, size).s);
        put(area, x, 0, in_play ? ROLE_VISITED : ROLE_MUTED,
            text_width(label.s) < width ? label.s
                                        : text_format(width > 4 ? "┬%zu" : "┬", bucket).s);
        if (side != NULL) {
            draw_chain(view, area_part(area, x, 1, width - 1, area.height - 1),
                       table_bucket(view->table, *side, bucket), in_play);
        }
    }
}

/* How this step's cursor leads to the next. */
static Text sum_text(const View *view) {
    const size_t size = table_smaller_size(view->table);
    const uint64_t place = scan_order(view->cursor, size);
    const Text from =
        text_format("%" PRIu64 " = %s", view->step->bucket, bits_text(view->cursor, size).s);
    const Text to =
        text_format("%s = %" PRIu64, bits_text(view->step->next, size).s, view->step->next);
    return SAY(view->scene->language, MSG_SCAN_SUM, from, bits_text(place, size),
               bits_text(place + 1, size), to);
}

static void draw_cursor(const View *view, Area area) {
    const Scene *const scene = view->scene;
    const bool is_over = view->step == NULL && scene->world->stage.scan.is_over;
    const int x = is_over ? view->width : column_at(view, scan_order(view->cursor, FINEST));
    const Text label = SAY(scene->language, MSG_SCAN_CURSOR,
                           text_format("%llu", (unsigned long long)view->cursor));
    put_run(area, 0, 0, x, ROLE_VISITED, "═");
    put(area, min_int(x, area.width - text_width(label.s)), 0, ROLE_ACCENT, label.s);
    const int end = put(area, 0, 2, ROLE_MUTED, scene_words(scene, MSG_SCAN_DONE));
    if (view->step != NULL) {
        put(area, end + 3, 2, ROLE_DEAD,
            view->step->repeats > 0 ? scene_words(scene, MSG_SCAN_AGAIN) : "");
        put(area, 0, 3, ROLE_STRONG, sum_text(view).s);
    }
}

/* A chain of cache lines is too long to hang under its bucket, so these run down the screen. */
static void draw_lines(const View *view, Area area) {
    const Scene *const scene = view->scene;
    const LineView lines = {.scene = scene,
                            .table = view->table,
                            .lines = table_lines(view->table),
                            .focus = view->cursor,
                            .in_scan_order = true,
                            .is_scanning = view->step != NULL,
                            .is_scan_over = view->step == NULL && scene->world->stage.scan.is_over};
    const int foot = area.height - 2;
    draw_line_rows(&lines, area_part(area, 0, 0, area.width, foot));
    put(area, 1, foot, ROLE_MUTED,
        SAY(scene->language, MSG_LINES_SCAN_LEGEND, text_format("%" PRIu64, view->cursor)).s);
    if (view->step != NULL && table_smaller_size(view->table) > 1) {
        put(area, 1, foot + 1, ROLE_STRONG, sum_text(view).s);
    }
}

void draw_scan(const Scene *scene, Area area) {
    const Table *const table = table_in_play(scene);
    if (!has_table(scene)) {
        draw_other_shape(scene, area);
        return;
    }
    const ScanMemo *const memo = &scene->world->stage.scan;
    area = draw_frame(
        area,
        SAY(scene->language, MSG_SCAN_TITLE, table_name(scene->language, table, scene->key)).s);
    const Area whole = area;
    area = area_part(area, 1, 0, area.width - 2, area.height);
    View view = {scene,
                 table,
                 scene->event->kind == EVENT_SCAN_BUCKET ? &scene->event->scan_bucket : NULL,
                 memo->cursor,
                 0,
                 FINEST,
                 area.width};
    view.cursor = view.step == NULL ? view.cursor : view.step->cursor;
    if (table_lines(table) != NULL) {
        draw_lines(&view, whole);
        return;
    }
    const size_t larger = table_larger_size(table);
    for (size_t shown = larger; shown > 1 && shown * BUCKET_WIDTH_MIN > (size_t)area.width;
         shown /= 2) {
        view.span /= 2;
    }
    view.first = scan_order(view.cursor, FINEST) / view.span * view.span;
    int y = 0;
    if (!table_is_rehashing(table) && memo->buckets > 0 && memo->buckets != larger &&
        !memo->is_over) {
        put(area, 0, 0, ROLE_MUTED, SAY(scene->language, MSG_SCAN_EARLIER, memo->buckets).s);
        draw_table(&view, area_part(area, 0, 1, area.width, 1), NULL, memo->buckets);
    }
    y += table_is_rehashing(table) ? 0 : 3;
    const int rows = table_is_rehashing(table) ? CHAIN_ROWS : CHAIN_ROWS + 2;
    for (size_t t = 0; t < 2 && table_size(table, t) > 0; t++, y += rows + 2) {
        const size_t size = table_size(table, t);
        const size_t shown = (size_t)((size * view.span + FINEST - 1) / FINEST);
        const int x =
            put(area, 0, y, ROLE_STRONG,
                SAY(scene->language, shown < size ? MSG_SCAN_PART : MSG_SCAN_TABLE, size, shown).s);
        if (view.span < FINEST) {
            draw_viewport(area, x + 2, y, 16, view.first, view.span, FINEST);
        }
        draw_table(&view, area_part(area, 0, y + 1, area.width, rows + 1), &t, size);
    }
    draw_cursor(&view, area_part(area, 0, y, area.width, area.height));
}
