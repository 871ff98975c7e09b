/* A dict's buckets and chains: one table, or the two of a rehash side by side. Underneath, the
 * last bits of a hash show why each key in play belongs where it is. */
#include "pictures/pictures.h"

enum {
    COLUMN_MIN = 19,
    HASH_LINES = 3
};

typedef struct {
    const Scene *scene;
    const Dict *dict;
    Bytes names[HASH_LINES]; /* the keys in play */
    size_t name_count;
    Mark mark;
    const MovedEntries *moved; /* NULL unless this step moved some */
    bool missed;               /* a lookup found nothing */
    size_t focus;              /* a bucket, or a hash: only its last bits are used */
    size_t rows;
} View;

const Dict *rehash_subject(const Scene *scene) {
    const Dict *const own = event_dict(scene->event);
    const Dict *const of_value = scene->value == NULL ? NULL : object_dict(scene->value);
    const Stage *const stage = &scene->world->stage;
    if (!scene->is_pinned && own != NULL) {
        return own;
    }
    /* A plain "@show rehash" is about the key dict, whatever the values are. */
    const bool wants_keys = stage->picture == PICTURE_REHASH && stage->shown_key.length == 0;
    return of_value == NULL || wants_keys ? &scene->db->keys : of_value;
}

static View view_of(const Scene *scene) {
    const Event *const event = scene->event;
    View view = {.scene = scene, .dict = rehash_subject(scene)};
    const bool own_event = event_dict(event) == view.dict;
    const bool of_database = view.dict->role == DICT_KEYS || view.dict->role == DICT_EXPIRES;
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
    view.focus = view.dict->rehash_index;
    if (view.mark != MARK_NONE && event->kind != EVENT_REHASH_START &&
        event->kind != EVENT_REHASH_DONE) {
        view.names[view.name_count++] = of_database ? scene->key : scene->element;
        view.focus = dict_hash(scene->ctx, view.names[0]);
        view.missed = own_event && event->kind == EVENT_DICT_FIND && !event->dict_find.found;
    }
    return view;
}

static Mark mark_of(const View *view, const DictEntry *entry) {
    for (size_t i = 0; view->moved != NULL && i < view->moved->count; i++) {
        if (view->moved->first[i] == entry) {
            return MARK_CHANGED;
        }
    }
    return view->name_count > 0 && bytes_equal(sds_bytes(entry->key), view->names[0]) ? view->mark
                                                                                      : MARK_NONE;
}

static Text entry_text(const View *view, const DictEntry *entry, int width) {
    return marked_name(mark_of(view, entry), sds_bytes(entry->key), width);
}

/* Returns where it ended. A chain that is too long gives up its start to keep a mark in sight. */
static int draw_chain(const View *view, Area line, int x, const DictEntry *entry) {
    const int name_width = min_int(max_int(line.width - x - 4, 5), 16);
    const DictEntry *marked = entry;
    int reach = x + 2;
    for (; marked != NULL && mark_of(view, marked) == MARK_NONE; marked = marked->next) {
        reach += text_width(entry_text(view, marked, name_width).s) + 3;
    }
    if (marked != NULL && marked != entry &&
        reach + text_width(entry_text(view, marked, name_width).s) > line.width) {
        x = put(line, x, 0, ROLE_MUTED, "…");
        entry = marked;
    }
    for (bool first = true; entry != NULL; entry = entry->next, first = false) {
        const Text name = entry_text(view, entry, name_width);
        const int after = entry->next == NULL || entry == marked ? 0 : 3; /* room to say "+2" */
        if (!first && x + 2 + text_width(name.s) + after > line.width) {
            size_t more = 0;
            for (; entry != NULL; entry = entry->next) {
                more++;
            }
            return put(line, min_int(x, line.width - 2), 0, ROLE_MUTED,
                       text_format("+%zu", more).s);
        }
        x = put(line, x, 0, ROLE_MUTED, "→") + 1;
        x = put(line, x, 0, mark_role(mark_of(view, entry), ROLE_PLAIN), name.s) + 1;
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
    const Dict *const dict = view->dict;
    const DictTable *const table = &dict->tables[t];
    const bool moving_out = t == 0 && dict_is_rehashing(dict);
    const bool in_focus = bucket == (view->focus & (table->size - 1));
    int x = 2 + text_width(text_format("%zu", table->size - 1).s);
    if (moving_out && bucket == dict->rehash_index && table->used > 0) {
        put(line, 0, 0, ROLE_ACCENT, "▶");
    }
    put_right(line, x, 0, moving_out && bucket < dict->rehash_index ? ROLE_MUTED : ROLE_STRONG,
              text_format("%zu", bucket).s);
    const DictEntry *const chain = table->buckets[bucket];
    x = chain == NULL ? put(line, x + 1, 0, ROLE_MUTED, "·") + 1
                      : draw_chain(view, line, x + 1, chain);
    if (in_focus && moving_out && view->moved != NULL) {
        draw_emptied(view, line, x);
    } else if (in_focus && view->name_count > 0 && view->moved == NULL) {
        const DictPlace place = dict_peek(view->scene->ctx, dict, view->names[0]);
        const bool passed_over = view->scene->event->kind == EVENT_DICT_FIND && place.table > t;
        if ((view->missed || passed_over) && x < line.width - 2) {
            put(line, x, 0, ROLE_VISITED, scene_words(view->scene, MSG_NOT_HERE));
        }
    }
}

/* Draws columns of `rows` buckets, `stride` apart, starting with the page that holds the focus. */
static void draw_table(const View *view, Area area, size_t t, size_t columns, size_t stride) {
    const size_t size = view->dict->tables[t].size;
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

static void draw_one_table(const View *view, Area area, int gauge_y) {
    const DictTable *const table = &view->dict->tables[0];
    const Language language = view->scene->language;
    size_t columns = 1;
    while (2 * columns * view->rows <= table->size &&
           area.width / (int)(2 * columns) >= COLUMN_MIN) {
        columns *= 2;
    }
    put(area, 2, 0, ROLE_STRONG, SAY(language, MSG_ONE_TABLE, table->size).s);
    draw_table(view, area, 0, columns, min_size(view->rows, table->size));
    const bool full = table->used >= table->size;
    const int x = draw_bar(area, put(area, 2, gauge_y, ROLE_PLAIN, message(language, MSG_LOAD)) + 1,
                           gauge_y, 20, full ? ROLE_DEAD : ROLE_ALIVE, table->used, table->size);
    put(area, x + 1, gauge_y, ROLE_PLAIN,
        SAY(language, full ? MSG_LOAD_FULL : MSG_LOAD_OF, table->used, table->size).s);
}

/* A table that has doubled is drawn in halves once it is too tall. Then an old bucket is level
 * with the two that its keys can go to. */
static void draw_two_tables(const View *view, Area area, int gauge_y) {
    const DictTable *const tables = view->dict->tables;
    const Language language = view->scene->language;
    const bool halves = tables[1].size == 2 * tables[0].size && tables[1].size > view->rows;
    const int split = halves ? area.width / 3 : area.width / 2;
    const Area left = area_part(area, 0, 0, split, area.height);
    const Area right = area_part(area, split, 0, area.width, area.height);
    put(left, 2, 0, ROLE_STRONG, SAY(language, MSG_OLD_TABLE, tables[0].used).s);
    put(right, 2, 0, ROLE_STRONG, SAY(language, MSG_NEW_TABLE, tables[1].used).s);
    draw_table(view, left, 0, 1, tables[0].size);
    draw_table(view, right, 1, halves ? 2 : 1, halves ? tables[0].size : tables[1].size);

    const size_t done = tables[0].used == 0 ? tables[0].size : view->dict->rehash_index;
    int x = put(area, 2, gauge_y, ROLE_PLAIN, message(language, MSG_MOVED)) + 1;
    x = draw_bar(area, x, gauge_y, 20, ROLE_ACCENT, done, tables[0].size);
    x = put(area, x + 1, gauge_y, ROLE_PLAIN, SAY(language, MSG_MOVED_OF, done, tables[0].size).s);
    if (tables[0].used > 0) {
        put(area, x + 3, gauge_y, ROLE_ACCENT, message(language, MSG_REHASH_INDEX));
    }
}

static void draw_hash_line(const View *view, Area area, int y, Bytes name) {
    const Dict *const dict = view->dict;
    const Language language = view->scene->language;
    const uint64_t hash = dict_hash(view->scene->ctx, name);
    const size_t larger = dict->tables[dict->tables[1].size > dict->tables[0].size].size;
    put(area, 2, y, ROLE_STRONG, text_name(name, 9).s);
    int x = 12;
    if (larger <= 64) { /* beyond that, there is room only for the part that matters */
        x = put(area, x, y, ROLE_MUTED, SAY(language, MSG_HASH_BITS, bits_text(hash, 256)).s) + 2;
    }
    for (size_t t = 0; t < 2 && dict->tables[t].size > 0; t++) {
        const size_t size = dict->tables[t].size;
        const Message id = t == 1 ? MSG_NEW_BITS : MSG_OLD_BITS;
        const Text text = SAY(language, dict_is_rehashing(dict) ? id : MSG_ONLY_BITS,
                              bits_text(hash, size), text_format("%zu", (size_t)hash & (size - 1)));
        x = put(area, x, y, ROLE_PLAIN, text.s) + 3;
    }
}

static Text title_of(const View *view) {
    const Scene *const scene = view->scene;
    const Dict *const dict = view->dict;
    const Text name = dict_title(scene->language, dict->role, scene->key);
    if (!dict_is_rehashing(dict)) {
        return SAY(scene->language, MSG_TABLE_TITLE, name, dict_count(dict));
    }
    const size_t from = dict->tables[0].size;
    const size_t to = dict->tables[1].size;
    return SAY(scene->language, to > from ? MSG_GROWING_TITLE : MSG_SHRINKING_TITLE, name, from,
               to);
}

void draw_rehash(const Scene *scene, Area area) {
    View view = view_of(scene);
    area = draw_frame(area, title_of(&view).s);
    if (view.dict->tables[0].size == 0) {
        draw_nothing(area, scene_words(scene, MSG_NO_TABLE));
        return;
    }
    view.rows = 2;
    while ((int)(2 * view.rows) + 4 <= area.height) {
        view.rows *= 2;
    }
    const int gauge_y = (int)view.rows + 2 + (area.height > (int)view.rows + 6 ? 1 : 0);
    if (dict_is_rehashing(view.dict)) {
        draw_two_tables(&view, area, gauge_y);
    } else {
        draw_one_table(&view, area, gauge_y);
    }
    for (size_t i = 0; i < view.name_count; i++) {
        draw_hash_line(&view, area, gauge_y + 1 + (int)i, view.names[i]);
    }
}

bool rehash_has_subject(const Scene *scene) {
    return dict_buckets(rehash_subject(scene)) > 0;
}
