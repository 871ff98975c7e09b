/* A dict's buckets and chains: one table, or the two of a rehash side by side. Underneath, the
 * last bits of a hash show why each key in play belongs where it is. */
#include "subjects/tables/rehash.h"

#include "pictures/pictures.h"

enum {
    COLUMN_MIN = 19,
    HASH_LINES = 3
};

typedef struct {
    const Scene *scene;
    const Table *table;
    Bytes names[HASH_LINES]; /* the keys in play */
    size_t name_count;
    Mark mark;
    const MovedEntries *moved; /* NULL unless this step moved some */
    bool missed;               /* a lookup found nothing */
    size_t focus;              /* a bucket, or a hash: only its last bits are used */
    size_t rows;
} View;

const Table *event_table(const Event *event) {
    switch (event->kind) {
    case EVENT_DICT_FIND:
        return event->dict_find.live;
    case EVENT_DICT_ADD:
        return event->dict_add.live;
    case EVENT_DICT_DELETE:
        return event->dict_delete.live;
    case EVENT_REHASH_START:
        return event->rehash_start.live;
    case EVENT_REHASH_STEP:
        return event->rehash_step.live;
    case EVENT_REHASH_DONE:
        return event->rehash_done.live;
    case EVENT_LINE_CHILD:
        return event->line_child.live;
    case EVENT_LINE_FILL:
        return event->line_fill.live;
    case EVENT_LINE_FREE:
        return event->line_free.live;
    default:
        return NULL;
    }
}

bool is_picture_of_table(Picture picture) {
    return picture == PICTURE_REHASH || picture == PICTURE_CACHELINE;
}

const Table *rehash_subject(const Scene *scene) {
    const Table *const own = event_table(scene->event);
    const Table *const of_value = scene->value == NULL ? NULL : object_table(scene->value);
    const Stage *const stage = &scene->world->stage;
    if (!scene->is_pinned && own != NULL) {
        return own;
    }
    /* A plain "@show rehash" is about the key dict, whatever the values are. */
    const bool wants_keys = is_picture_of_table(stage->picture) && stage->shown_key.length == 0;
    return of_value == NULL || wants_keys ? &scene->db->keys : of_value;
}

Text table_name(Language language, const Table *table, Bytes key) {
    if (table_lines(table) == NULL) {
        return table_title(language, table_role(table), key);
    }
    const Message of_database =
        table_role(table) == DICT_KEYS ? MSG_LINES_OF_KEYS : MSG_LINES_OF_EXPIRES;
    return SAY(language, role_is_of_database(table_role(table)) ? of_database : MSG_LINES_OF_VALUE,
               text_name(key, 24));
}

static View view_of(const Scene *scene) {
    const Event *const event = scene->event;
    View view = {.scene = scene, .table = rehash_subject(scene)};
    const bool own_event = event_table(event) == view.table;
    const bool of_database = role_is_of_database(table_role(view.table));
    if (own_event && event->kind == EVENT_REHASH_STEP) {
        view.moved = event->rehash_step.entries;
        view.focus = event->rehash_step.bucket;
        view.name_count = min_size(view.moved->count, HASH_LINES);
        for (size_t i = 0; i < view.name_count; i++) {
            view.names[i] = sds_bytes(view.moved->first[i]->key);
        }
        return view;
    }
    view.mark = of_database ? scene_key_mark(scene) : scene->element_mark;
    view.focus = table_rehash_index(view.table);
    if (view.mark != MARK_NONE && event->kind != EVENT_REHASH_START &&
        event->kind != EVENT_REHASH_DONE) {
        view.names[view.name_count++] = of_database ? scene->key : scene->element;
        view.focus = key_hash(scene->ctx, view.names[0]);
        view.missed = own_event && event->kind == EVENT_DICT_FIND && !event->dict_find.found;
    }
    return view;
}

static Mark mark_of(const View *view, const TableEntry *entry) {
    for (size_t i = 0; view->moved != NULL && i < view->moved->count; i++) {
        if (view->moved->first[i] == entry) {
            return MARK_CHANGED;
        }
    }
    const Bytes name = sds_bytes(entry->key);
    if (view->name_count > 0 && bytes_equal(name, view->names[0])) {
        return view->mark;
    }
    return role_is_of_database(table_role(view->table)) ? scene_mark_on(view->scene, name)
                                                        : MARK_NONE;
}

static Text entry_text(const View *view, const TableEntry *entry, int width) {
    return marked_name(mark_of(view, entry), sds_bytes(entry->key), width);
}

static bool has_bare_members(const View *view) {
    return table_has_bare_ends(view->scene->ctx->profile, view->table);
}

/* Returns where it ended. A chain that is too long gives up its start to keep a mark in sight. */
static int draw_chain(const View *view, Area line, int x, Bucket at) {
    const int name_width = min_int(max_int(line.width - x - 4, 5), 16);
    Bucket marked = at;
    int reach = x + 2;
    for (; marked.entry != NULL && mark_of(view, marked.entry) == MARK_NONE;
         marked = bucket_rest(marked)) {
        reach += text_width(entry_text(view, marked.entry, name_width).s) + 3;
    }
    if (marked.entry != NULL && marked.entry != at.entry &&
        reach + text_width(entry_text(view, marked.entry, name_width).s) > line.width) {
        x = put(line, x, 0, ROLE_MUTED, "…");
        at = marked;
    }
    for (bool first = true; at.entry != NULL; at = bucket_rest(at), first = false) {
        const Text name = entry_text(view, at.entry, name_width);
        const int after = bucket_rest(at).entry == NULL || at.entry == marked.entry
                              ? 0
                              : 3; /* room to say "+2" */
        if (!first && x + 2 + text_width(name.s) + after > line.width) {
            return put(line, min_int(x, line.width - 2), 0, ROLE_MUTED,
                       text_format("+%zu", bucket_length(at)).s);
        }
        const bool is_bare = has_bare_members(view) && bucket_rest(at).entry == NULL;
        x = put(line, x, 0, ROLE_MUTED, is_bare ? "=" : "→") + 1;
        x = put(line, x, 0, mark_role(mark_of(view, at.entry), ROLE_PLAIN), name.s) + 1;
    }
    return x;
}

static void draw_emptied(const View *view, Area line, int x) {
    const char *const words =
        scene_words(view->scene, view->moved->count > 0 ? MSG_JUST_EMPTIED : MSG_JUST_SKIPPED);
    const int spare = line.width - x - text_width(words) - 3;
    x = put_run(line, x, 0, spare / 2, ROLE_VISITED, "═");
    x = put(line, x + 1, 0, ROLE_VISITED, words) + 1;
    put(line, put_run(line, x, 0, spare - spare / 2, ROLE_VISITED, "═"), 0, ROLE_VISITED, "▶");
}

static void draw_bucket(const View *view, Area line, size_t t, size_t bucket) {
    const Table *const table = view->table;
    const size_t size = table_size(table, t);
    const bool moving_out = t == 0 && table_is_rehashing(table);
    const bool in_focus = bucket == (view->focus & (size - 1));
    int x = 2 + text_width(text_format("%zu", size - 1).s);
    if (moving_out && bucket == table_rehash_index(table) && table_used(table, t) > 0) {
        put(line, 0, 0, ROLE_ACCENT, "▶");
    }
    put_right(line, x, 0,
              moving_out && bucket < table_rehash_index(table) ? ROLE_MUTED : ROLE_STRONG,
              text_format("%zu", bucket).s);
    const Bucket chain = table_bucket(table, t, bucket);
    x = chain.entry == NULL ? put(line, x + 1, 0, ROLE_MUTED, "·") + 1
                            : draw_chain(view, line, x + 1, chain);
    if (in_focus && moving_out && view->moved != NULL) {
        draw_emptied(view, line, x);
    } else if (in_focus && view->name_count > 0 && view->moved == NULL) {
        const TablePlace place = table_peek(view->scene->ctx, table, view->names[0]);
        const bool passed_over = view->scene->event->kind == EVENT_DICT_FIND && place.side > t;
        if ((view->missed || passed_over) && x < line.width - 2) {
            put(line, x, 0, ROLE_VISITED,
                SAY(view->scene->language, MSG_NOT_HERE, text_name(view->names[0], 8)).s);
        }
    }
}

/* Draws columns of `rows` buckets, `stride` apart, starting with the page that holds the focus. */
static void draw_table(const View *view, Area area, size_t t, size_t columns, size_t stride) {
    const size_t size = table_size(view->table, t);
    const size_t rows = min_size(view->rows, size);
    const size_t focus = view->focus & (size - 1);
    const size_t first =
        focus / (columns * stride) * (columns * stride) + focus % stride / rows * rows;
    const int width = area.width / (int)columns;
    for (size_t column = 0; column < columns; column++) {
        for (size_t row = 0; row < rows; row++) {
            draw_bucket(view, area_part(area, (int)column * width, 1 + (int)row, width - 1, 1), t,
                        first + column * stride + row);
        }
    }
    if (columns * rows < size) {
        const int y = 1 + (int)rows;
        const int x = draw_viewport(area, 2, y, area.width / 4, first, rows, size);
        put(area, x + 1, y, ROLE_MUTED,
            SAY(view->scene->language, MSG_MORE_BUCKETS, size - columns * rows).s);
    }
}

void draw_load_gauge(const Scene *scene, const Table *table, Area area, int y, size_t room,
                     Message words) {
    const size_t used = table_count(table);
    int x = put(area, 2, y, ROLE_PLAIN, scene_words(scene, MSG_LOAD)) + 1;
    x = draw_bar(area, x, y, 20, used >= room ? ROLE_DEAD : ROLE_ALIVE, used, room);
    put(area, x + 1, y, ROLE_PLAIN,
        SAY(scene->language, words, so_many_in(scene->language, table_role(table), used), room).s);
}

void draw_rehash_gauge(const Scene *scene, const Table *table, Area area, int y) {
    const size_t size = table_size(table, 0);
    const size_t done = table_used(table, 0) == 0 ? size : table_rehash_index(table);
    int x = put(area, 2, y, ROLE_PLAIN, scene_words(scene, MSG_MOVED)) + 1;
    x = draw_bar(area, x, y, 20, ROLE_ACCENT, done, size);
    x = put(area, x + 1, y, ROLE_PLAIN, SAY(scene->language, MSG_MOVED_OF, done, size).s);
    if (table_used(table, 0) > 0) {
        put(area, x + 3, y, ROLE_ACCENT, scene_words(scene, MSG_REHASH_INDEX));
    }
}

static void draw_one_table(const View *view, Area area, int gauge_y) {
    const size_t size = table_size(view->table, 0);
    const size_t used = table_used(view->table, 0);
    const Language language = view->scene->language;
    size_t columns = 1;
    while (2 * columns * view->rows <= size && area.width / (int)(2 * columns) >= COLUMN_MIN) {
        columns *= 2;
    }
    put(area, 2, 0, ROLE_STRONG, SAY(language, MSG_ONE_TABLE, size).s);
    draw_table(view, area, 0, columns, min_size(view->rows, size));
    draw_load_gauge(view->scene, view->table, area, gauge_y, size,
                    used >= size ? MSG_LOAD_FULL : MSG_LOAD_OF);
}

/* A table that has doubled is drawn in halves once it is too tall. Then an old bucket is level
 * with the two that its keys can go to. */
static void draw_two_tables(const View *view, Area area, int gauge_y) {
    const Table *const table = view->table;
    const Language language = view->scene->language;
    const bool halves =
        table_size(table, 1) == 2 * table_size(table, 0) && table_size(table, 1) > view->rows;
    const int split = halves ? area.width / 3 : area.width / 2;
    const Area left = area_part(area, 0, 0, split, area.height);
    const Area right = area_part(area, split, 0, area.width, area.height);
    put(left, 2, 0, ROLE_STRONG,
        SAY(language, MSG_OLD_TABLE, so_many_in(language, table_role(table), table_used(table, 0)))
            .s);
    put(right, 2, 0, ROLE_STRONG,
        SAY(language, MSG_NEW_TABLE, so_many_in(language, table_role(table), table_used(table, 1)))
            .s);
    draw_table(view, left, 0, 1, table_size(table, 0));
    draw_table(view, right, 1, halves ? 2 : 1,
               halves ? table_size(table, 0) : table_size(table, 1));
    draw_rehash_gauge(view->scene, table, area, gauge_y);
}

static void draw_hash_line(const View *view, Area area, int y, Bytes name) {
    const Table *const table = view->table;
    const Language language = view->scene->language;
    const uint64_t hash = key_hash(view->scene->ctx, name);
    const size_t larger = table_larger_size(table);
    put(area, 2, y, ROLE_STRONG, text_name(name, 9).s);
    int x = 12;
    if (larger <= 64) { /* beyond that, there is room only for the part that matters */
        x = put(area, x, y, ROLE_MUTED, SAY(language, MSG_HASH_BITS, bits_text(hash, 256)).s) + 2;
    }
    for (size_t t = 0; t < 2 && table_size(table, t) > 0; t++) {
        const size_t size = table_size(table, t);
        const Message id = t == 1 ? MSG_NEW_BITS : MSG_OLD_BITS;
        const Text text = SAY(language, table_is_rehashing(table) ? id : MSG_ONLY_BITS,
                              bits_text(hash, size), text_format("%zu", (size_t)hash & (size - 1)));
        x = put(area, x, y, ROLE_PLAIN, text.s) + 3;
    }
}

Text resize_title(Language language, Text name, const Table *table) {
    const size_t from = table_size(table, 0);
    const size_t to = table_size(table, 1);
    return SAY(language, to > from ? MSG_GROWING_TITLE : MSG_SHRINKING_TITLE, name, from, to);
}

static Text title_of(const View *view) {
    const Scene *const scene = view->scene;
    const Table *const table = view->table;
    const Text name = table_title(scene->language, table_role(table), scene->key);
    if (!table_is_rehashing(table)) {
        return SAY(scene->language, MSG_TABLE_TITLE, name,
                   so_many_in(scene->language, table_role(table), table_count(table)));
    }
    return resize_title(scene->language, name, table);
}

void draw_rehash(const Scene *scene, Area area) {
    if (scene->ctx->profile->has_cache_lines) {
        draw_cacheline(scene, area);
        return;
    }
    View view = view_of(scene);
    area = draw_frame(area, title_of(&view).s);
    if (table_size(view.table, 0) == 0) {
        draw_nothing(area, scene_words(scene, MSG_NO_TABLE));
        return;
    }
    view.rows = 2;
    while ((int)(2 * view.rows) + 4 <= area.height) {
        view.rows *= 2;
    }
    const int gauge_y = (int)view.rows + 2 + (area.height > (int)view.rows + 6 ? 1 : 0);
    if (has_bare_members(&view)) {
        put_right(area, area.width - 1, gauge_y - 1, ROLE_MUTED,
                  scene_words(scene, table_role(view.table) == DICT_SET ? MSG_BARE_LEGEND
                                                                        : MSG_BARE_ELEMENT_LEGEND));
    }
    if (table_is_rehashing(view.table)) {
        draw_two_tables(&view, area, gauge_y);
    } else {
        draw_one_table(&view, area, gauge_y);
    }
    for (size_t i = 0; i < view.name_count; i++) {
        draw_hash_line(&view, area, gauge_y + 1 + (int)i, view.names[i]);
    }
}

bool rehash_has_subject(const Scene *scene) {
    return table_buckets(rehash_subject(scene)) > 0;
}
