/* The keyspace: each bucket of the key dict, the keys chained in it, their values and deadlines. */
#include "subjects/keyspace/keyspace.h"

#include "pictures/pictures.h"

#include "types/elements.h"
#include "types/keyed.h"
#include "types/string_value.h"
#include "types/zset_range.h"

enum {
    ROWS_MAX = 128,
    BUCKETS_SEARCHED_MAX = 4096,
    PREVIEW_ELEMENTS = 12
};

/* Buckets are numbered straight through both tables. */
typedef struct {
    size_t position;
    const TableEntry *entry; /* NULL for an empty bucket */
    bool starts_chain, ends_chain;
} Row;

typedef struct {
    Row at[ROWS_MAX];
    size_t count, keys;
    bool has_focus;
} Rows;

static Bucket chain_at(const Table *table, size_t position) {
    const size_t first_size = table_size(table, 0);
    return position < first_size ? table_bucket(table, 0, position)
                                 : table_bucket(table, 1, position - first_size);
}

static void gather(const Scene *scene, size_t first, size_t room, bool with_empty, Rows *rows) {
    const Table *const table = &scene->db->keys;
    const size_t end = min_size(table_buckets(table), first + BUCKETS_SEARCHED_MAX);
    rows->count = rows->keys = 0;
    rows->has_focus = false;
    for (size_t position = first; position < end && rows->count < room; position++) {
        const Bucket chain = chain_at(table, position);
        if (chain.entry == NULL && with_empty) {
            rows->at[rows->count++] = (Row){position, NULL, true, true};
        }
        for (Bucket at = chain; at.entry != NULL && rows->count < room; at = bucket_rest(at)) {
            rows->at[rows->count++] =
                (Row){position, at.entry, at.entry == chain.entry, bucket_rest(at).entry == NULL};
            rows->keys++;
            rows->has_focus |= bytes_equal(sds_bytes(at.entry->key), scene->key);
        }
    }
}

/* Everything if it fits; failing that every key; failing that the page that holds the key in play.
 */
static void choose_rows(const Scene *scene, size_t room, bool with_empty, Rows *rows) {
    const Table *const table = &scene->db->keys;
    room = min_size(room, ROWS_MAX);
    gather(scene, 0, room, with_empty && table_buckets(table) <= room, rows);
    if (rows->keys < table_count(table) || rows->count == room) {
        gather(scene, 0, room, false, rows);
    }
    const TablePlace place = table_peek(scene->ctx, table, scene->key);
    const size_t focus = place.bucket + place.side * table_size(table, 0);
    for (size_t page = 16; place.entry != NULL && !rows->has_focus && page > 0; page /= 2) {
        gather(scene, focus / page * page, room, false, rows);
    }
}

Text value_preview(const Object *value, int width) {
    Digits digits;
    if (value->type == TYPE_STRING) {
        const Text text = text_cut(string_text(value, &digits), width - 2);
        return value->encoding == ENCODING_INT ? text : text_format("\"%s\"", text.s);
    }
    Text items = text_format("%s:", text_number((int64_t)object_count(value)).s);
    Elements each = {.object = value};
    ZsetCursor cursor = {.zset = value};
    for (size_t i = 0; i < PREVIEW_ELEMENTS; i++) {
        if (!(value->type == TYPE_ZSET ? zset_next(&cursor) : elements_next(&each))) {
            return text_cut(bytes_of(items.s), width);
        }
        text_append(&items, " ");
        text_append(
            &items,
            text_name(value->type == TYPE_ZSET ? zset_member(&cursor, &digits) : each.name, 12).s);
    }
    text_append(&items, " …");
    return text_cut(bytes_of(items.s), width);
}

static bool is_dead(const Scene *scene, Bytes key) {
    return deadline_has_passed(db_peek_deadline(scene->ctx, scene->db, key),
                               clock_unix_ms(&scene->ctx->clock));
}

static void draw_deadline(const Scene *scene, Area area, int x, int y, Bytes key) {
    const int64_t deadline_ms = db_peek_deadline(scene->ctx, scene->db, key);
    const int64_t left_ms = deadline_ms - clock_unix_ms(&scene->ctx->clock);
    const EventKind kind = scene->event->kind;
    const bool changed = bytes_equal(key, scene->key) &&
                         (kind == EVENT_DEADLINE_SET || kind == EVENT_DEADLINE_CLEAR);
    Text text = text_format("·");
    Role role = ROLE_MUTED;
    if (deadline_ms != NO_DEADLINE) {
        text = SAY(scene->language, left_ms < 0 ? MSG_DEAD_FOR : MSG_TIME_LEFT,
                   text_span(left_ms < 0 ? -left_ms : left_ms));
        role = left_ms < 0 ? ROLE_DEAD : ROLE_ALIVE;
    }
    put(area, x, y, changed ? ROLE_CHANGED : role,
        changed ? text_format("[%s]", text.s).s : text.s);
}

/* The brackets take the columns either side of the name, so a mark moves nothing. */
static int draw_key(const Scene *scene, Area area, int x, int y, int width, Bytes key) {
    const Mark mark = scene_mark_on(scene, key);
    const int bracket = mark == MARK_NONE ? 0 : 1;
    return put(area, x - bracket, y, mark_role(mark, is_dead(scene, key) ? ROLE_DEAD : ROLE_STRONG),
               marked_name(mark, key, width + 2 * bracket).s);
}

typedef struct {
    int key, type, value, deadline;
} Columns;

static void draw_row(const Scene *scene, Area area, int y, Columns at, Row row) {
    const Table *const table = &scene->db->keys;
    const bool in_new = row.position >= table_size(table, 0);
    if (row.starts_chain) {
        const Text bucket = text_format("%zu", row.position - (in_new ? table_size(table, 0) : 0));
        put_right(area, at.key - 4, y, ROLE_MUTED,
                  table_is_rehashing(table)
                      ? SAY(scene->language, in_new ? MSG_IN_NEW : MSG_IN_OLD, bucket).s
                      : bucket.s);
    }
    if (row.entry == NULL) {
        put(area, at.key - 3, y, ROLE_MUTED, "·");
        return;
    }
    const char *const links[2][2] = {{"├▶", "└▶"}, {"┬▶", "─▶"}};
    put(area, at.key - 3, y, ROLE_MUTED, links[row.starts_chain][row.ends_chain]);

    const Bytes key = sds_bytes(row.entry->key);
    const Object *const value = row.entry->value.object;
    const int end = draw_key(scene, area, at.key, y, at.type - at.key - 4, key) + 1;
    if (!objects_hold_keys(scene->ctx->profile)) { /* or else there is no pointer between them */
        put(area, put_run(area, end, y, at.type - 2 - end, ROLE_MUTED, "─"), y, ROLE_MUTED, "▶");
    }
    put(area, at.type, y, ROLE_PLAIN, TYPE_NAMES[value->type]);
    put(area, at.type + 7, y, ROLE_ACCENT, ENCODING_NAMES[value->encoding]);
    put(area, at.value, y, ROLE_PLAIN, value_preview(value, at.deadline - at.value - 1).s);
    draw_deadline(scene, area, at.deadline, y, key);
}

static void draw_remainder(const Scene *scene, Area area, const Rows *rows) {
    const Table *const table = &scene->db->keys;
    if (rows->keys < table_count(table) && rows->count > 0) {
        const int y = area.height - 1;
        const size_t first = rows->at[0].position;
        const int x =
            draw_viewport(area, 1, y, area.width / 3, first,
                          rows->at[rows->count - 1].position + 1 - first, table_buckets(table));
        put(area, x + 2, y, ROLE_MUTED,
            SAY(scene->language, MSG_MORE_KEYS, table_count(table) - rows->keys).s);
    }
}

/* Under the headings: a bracket over what the key's own block holds. */
static void draw_block_bracket(const Scene *scene, Area area, Columns at) {
    const int end = area.width - 2;
    put(area, at.key - 1, 1, ROLE_MUTED, "┌");
    put(area, put_run(area, at.key, 1, end - at.key, ROLE_MUTED, "─"), 1, ROLE_MUTED, "┐");
    const Message about =
        scene->ctx->profile->has_cache_lines ? MSG_ROW_IN_LINE : MSG_ROW_IS_OBJECT;
    put_centred(area, (at.key + end) / 2, 1, ROLE_MUTED,
                text_format(" %s ", scene_words(scene, about)).s);
}

static bool is_the_only_database(const Scene *scene) {
    for (size_t i = 1; i < DB_COUNT; i++) {
        if (table_count(&scene->world->engine.dbs[i].keys) > 0) {
            return false;
        }
    }
    return scene->db->number == 0;
}

/* Returns the area less the row that it took. */
static Area draw_lazy_queue(const Scene *scene, Area area) {
    const LazyFree *const lazy = &scene->world->engine.ledger.lazy;
    if (lazy->first == NULL) {
        return area;
    }
    const int y = area.height - 1;
    const int64_t left_ns = lazy->last->done_ns - scene->ctx->clock.now_ns;
    const int x = draw_bar(area, 1, y, 12, ROLE_DEAD, left_ns > 0 ? (uint64_t)left_ns : 0,
                           (uint64_t)(lazy->last->done_ns - lazy->first->start_ns));
    put(area, x + 1, y, ROLE_CHANGED, SAY(scene->language, MSG_LAZY_WAITING, lazy->count).s);
    return area_part(area, 0, 0, area.width, y);
}

void draw_keyspace(const Scene *scene, Area area) {
    const Db *const db = scene->db;
    area =
        draw_frame(area, SAY(scene->language,
                             is_the_only_database(scene) ? MSG_KEYSPACE_TITLE : MSG_DATABASE_TITLE,
                             table_count(&db->keys), table_count(&db->expires), db->number)
                             .s);
    area = draw_lazy_queue(scene, area);
    if (table_count(&db->keys) == 0) {
        draw_nothing(area, scene_words(scene, MSG_NO_KEYS));
        return;
    }
    const int key = max_int(8, text_width(text_format("%zu", table_buckets(&db->keys)).s) +
                                   (table_is_rehashing(&db->keys) ? 5 : 1)) +
                    3;
    const int type = key + area.width / 5;
    const Columns at = {key, type, type + 18, area.width - 18};
    put_right(area, at.key - 3, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_BUCKET));
    put(area, at.key, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_KEY));
    put(area, at.type, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_TYPE));
    put(area, at.type + 7, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_ENCODING));
    put(area, at.value, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_VALUE));
    put(area, at.deadline, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_DEADLINE));
    if (objects_hold_keys(scene->ctx->profile)) {
        draw_block_bracket(scene, area, at);
    }

    Rows rows;
    choose_rows(scene, (size_t)max_int(area.height - 3, 1), true, &rows);
    for (size_t i = 0; i < rows.count; i++) {
        draw_row(scene, area, 2 + (int)i, at, rows.at[i]);
    }
    draw_remainder(scene, area, &rows);
}

void draw_key_list(const Scene *scene, Area area) {
    area =
        draw_frame(area, SAY(scene->language, MSG_SO_MANY_KEYS, table_count(&scene->db->keys)).s);
    Rows rows;
    choose_rows(scene, (size_t)max_int(area.height - 1, 1), false, &rows);
    for (size_t i = 0; i < rows.count; i++) {
        const TableEntry *const entry = rows.at[i].entry;
        draw_key(scene, area, 1, (int)i, area.width - 30, sds_bytes(entry->key));
        put(area, area.width - 27, (int)i, ROLE_ACCENT,
            ENCODING_NAMES[entry->value.object->encoding]);
        draw_deadline(scene, area, area.width - 17, (int)i, sds_bytes(entry->key));
    }
    draw_remainder(scene, area, &rows);
}

bool keyspace_has_subject(const Scene *scene) {
    (void)scene;
    return true;
}
