/* SCAN's cursor. The buckets are laid out in the order that it visits them, in which a bucket and
 * those it splits into cover the same stretch; so one mark serves every size of table. */
#include "pictures/pictures.h"
#include "structures/dict_walk.h"

enum {
    BUCKET_WIDTH_MIN = 9,
    CHAIN_ROWS = 3
};
#define FINEST ((size_t)1 << 32)

typedef struct {
    const Scene *scene;
    const Dict *dict;
    const struct scan_bucket_event *step; /* NULL between steps */
    uint64_t cursor;
    size_t first, span; /* the stretch on screen, of FINEST */
    int width;
} View;

static const Dict *dict_in_play(const Scene *scene) {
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
    return scene->value == NULL ? NULL : object_dict(scene->value);
}

static bool has_table(const Scene *scene) {
    return dict_in_play(scene) != NULL && dict_buckets(dict_in_play(scene)) > 0;
}

bool scan_has_subject(const Scene *scene) {
    return has_table(scene) && scene->world->stage.scan.buckets > 0;
}

static int column_at(const View *view, size_t position) {
    return position < view->first ? 0
                                  : (int)((double)min_size(position - view->first, view->span) /
                                          (double)view->span * view->width);
}

static void draw_chain(const View *view, Area cell, const DictEntry *entry, bool in_play) {
    const size_t cursor = dict_scan_order(view->cursor, FINEST);
    put(cell, 0, 0, ROLE_MUTED, entry == NULL ? "·" : "");
    for (int y = 0; entry != NULL && y < cell.height; y++, entry = entry->next) {
        const Bytes name = sds_bytes(entry->key);
        const bool is_behind = dict_scan_order(dict_hash(view->scene->ctx, name), FINEST) < cursor;
        const Role role =
            is_behind || (view->step == NULL && view->scene->world->stage.scan.is_over)
                ? ROLE_MUTED
                : ROLE_PLAIN;
        if (y + 1 == cell.height && entry->next != NULL) {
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

/* With no table, only the boundaries of one of this size. */
static void draw_table(const View *view, Area area, const DictTable *table, size_t size) {
    const size_t each = FINEST / size;
    const size_t mask =
        min_size(view->dict->tables[0].size,
                 dict_is_rehashing(view->dict) ? view->dict->tables[1].size : SIZE_MAX) -
        1;
    put_run(area, 0, 0, view->width, ROLE_MUTED, "─");
    for (size_t place = view->first / each;
         place * each < view->first + view->span && each * (size_t)view->width >= view->span;
         place++) {
        const size_t bucket = dict_scan_order(place, size);
        const int x = column_at(view, place * each);
        const int width = column_at(view, (place + 1) * each) - x;
        const bool in_play =
            view->step != NULL && table != NULL && (bucket & mask) == view->step->bucket;
        const Text label = text_format("┬%zu %s", bucket, bits_text(bucket, size).s);
        put(area, x, 0, in_play ? ROLE_VISITED : ROLE_MUTED,
            text_width(label.s) < width ? label.s
                                        : text_format(width > 4 ? "┬%zu" : "┬", bucket).s);
        if (table != NULL) {
            draw_chain(view, area_part(area, x, 1, width - 1, area.height - 1),
                       table->buckets[bucket], in_play);
        }
    }
}

static void draw_cursor(const View *view, Area area, size_t size) {
    const Scene *const scene = view->scene;
    const bool is_over = view->step == NULL && scene->world->stage.scan.is_over;
    const int x = is_over ? view->width : column_at(view, dict_scan_order(view->cursor, FINEST));
    const Text label = SAY(scene->language, MSG_SCAN_CURSOR,
                           text_format("%llu", (unsigned long long)view->cursor));
    put_run(area, 0, 0, x, ROLE_VISITED, "═");
    put(area, min_int(x, area.width - text_width(label.s)), 0, ROLE_ACCENT, label.s);
    const int end = put(area, 0, 2, ROLE_MUTED, scene_words(scene, MSG_SCAN_DONE));
    if (view->step != NULL) {
        const size_t place = dict_scan_order(view->cursor, size);
        const Text from =
            text_format("%zu = %s", view->step->bucket, bits_text(view->cursor, size).s);
        const Text to =
            text_format("%s = %zu", bits_text(view->step->next, size).s, view->step->next);
        put(area, end + 3, 2, ROLE_DEAD,
            view->step->repeats > 0 ? scene_words(scene, MSG_SCAN_AGAIN) : "");
        put(area, 0, 3, ROLE_STRONG,
            SAY(scene->language, MSG_SCAN_SUM, from, bits_text(place, size),
                bits_text(place + 1, size), to)
                .s);
    }
}

void draw_scan(const Scene *scene, Area area) {
    const Dict *const dict = dict_in_play(scene);
    if (!has_table(scene)) {
        draw_other_shape(scene, area);
        return;
    }
    const ScanMemo *const memo = &scene->world->stage.scan;
    area = draw_frame(area, SAY(scene->language, MSG_SCAN_TITLE,
                                dict_title(scene->language, dict->role, scene->key))
                                .s);
    area = area_part(area, 1, 0, area.width - 2, area.height);
    View view = {scene,
                 dict,
                 scene->event->kind == EVENT_SCAN_BUCKET ? &scene->event->scan_bucket : NULL,
                 memo->cursor,
                 0,
                 FINEST,
                 area.width};
    view.cursor = view.step == NULL ? view.cursor : view.step->cursor;
    const size_t larger = dict->tables[dict->tables[1].size > dict->tables[0].size].size;
    for (size_t shown = larger; shown > 1 && shown * BUCKET_WIDTH_MIN > (size_t)area.width;
         shown /= 2) {
        view.span /= 2;
    }
    view.first = dict_scan_order(view.cursor, FINEST) / view.span * view.span;
    int y = 0;
    if (!dict_is_rehashing(dict) && memo->buckets > 0 && memo->buckets != larger &&
        !memo->is_over) {
        put(area, 0, 0, ROLE_MUTED, SAY(scene->language, MSG_SCAN_EARLIER, memo->buckets).s);
        draw_table(&view, area_part(area, 0, 1, area.width, 1), NULL, memo->buckets);
    }
    y += dict_is_rehashing(dict) ? 0 : 3;
    const int rows = dict_is_rehashing(dict) ? CHAIN_ROWS : CHAIN_ROWS + 2;
    for (size_t t = 0; t < 2 && dict->tables[t].size > 0; t++, y += rows + 2) {
        const int x = put(area, 0, y, ROLE_STRONG,
                          SAY(scene->language, MSG_SCAN_TABLE, dict->tables[t].size).s);
        if (view.span < FINEST) {
            draw_viewport(area, x + 2, y, 16, view.first, view.span, FINEST);
        }
        draw_table(&view, area_part(area, 0, y + 1, area.width, rows + 1), &dict->tables[t],
                   dict->tables[t].size);
    }
    draw_cursor(&view, area_part(area, 0, y, area.width, area.height),
                dict_is_rehashing(dict) ? dict_buckets(dict) - larger : larger);
}
