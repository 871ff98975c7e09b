/* The picture of a table of cache lines. While one element is in play it is a close-up of that
 * element's bucket; while the table as a whole is, a row for each line. */
#include "pictures/pictures.h"
#include "subjects/cacheline/view.h"
#include "subjects/cacheline/wording.h"
#include "subjects/tables/rehash.h"

enum {
    MAP_ROWS = 2,
    HOP_ROWS = 2,
    CLOSE_UP_ROWS = 9, /* a bucket and one child */
    NAMED_MAP_ROWS_MIN = 7
};

static LineSlot slot_of(const LineView *view, Bytes name) {
    return lines_search(view->scene->ctx, view->lines, name).slot;
}

static void turn_to_name(LineView *view, Bytes name, Mark mark) {
    const LineSearch search = lines_search(view->scene->ctx, view->lines, name);
    view->has_name = true;
    view->name = name;
    view->focus = key_hash(view->scene->ctx, name);
    view->side = search.place.side;
    view->marked = search.slot;
    view->mark = mark;
    view->is_lookup = mark == MARK_VISITED && table_count(view->table) > 0;
}

/* Returns whether the step calls for a close-up. */
static bool follow_step(LineView *view, const Event *event) {
    switch (event->kind) {
    case EVENT_DICT_FIND:
        turn_to_name(view, event->dict_find.entry, MARK_VISITED);
        return true;
    case EVENT_DICT_ADD:
        turn_to_name(view, event->dict_add.entry, MARK_CHANGED);
        return true;
    case EVENT_DICT_DELETE:
        turn_to_name(view, event->dict_delete.entry, MARK_LEAVING);
        return true;
    case EVENT_LINE_CHILD:
        turn_to_name(view, event->line_child.entry, MARK_CHANGED);
        view->marked = slot_of(view, event->line_child.moved);
        return true;
    case EVENT_LINE_FILL:
        turn_to_name(view, event->line_fill.moved, MARK_CHANGED);
        return true;
    case EVENT_LINE_FREE:
        view->focus = event->line_free.bucket;
        view->side = (size_t)event->line_free.table;
        view->leaving = line_child(
            chain_last_parent(lines_chain(&view->lines->arrays[view->side], view->focus)));
        return true;
    case EVENT_REHASH_STEP:
        view->focus = event->rehash_step.bucket;
        view->moved = event->rehash_step.entries;
        return false;
    default:
        return false;
    }
}

/* Between steps, the picture `cacheline` stays close to the latest key. `rehash` stands back,
 * unless there is an element to point at. */
static bool follow_rest(LineView *view) {
    const Scene *const scene = view->scene;
    const Command *const command = scene->world->request.command;
    const bool is_close = scene->picture == PICTURE_CACHELINE;
    if (!role_is_of_database(table_role(view->table))) {
        if (scene->element_mark != MARK_NONE) {
            turn_to_name(view, scene->element, scene->element_mark);
        }
        return is_close || view->has_name;
    }
    if (is_close && command != NULL && command->key_position > 0 && scene->key.length > 0) {
        const bool has_read = !command_writes(command) && scene->event->kind != EVENT_COMMAND;
        turn_to_name(view, scene->key, has_read ? MARK_VISITED : MARK_NONE);
    }
    return is_close;
}

static void draw_hash(const LineView *view, Area area) {
    const Language language = view->scene->language;
    const size_t size = table_size(view->table, view->side);
    const Text bucket = size == 1 ? text_of_string(message(language, MSG_LINE_ONLY_BUCKET))
                                  : SAY(language, MSG_LINE_LAST_BITS, bits_text(view->focus, size),
                                        text_format("%zu", (size_t)view->focus & (size - 1)));
    const int x = put(area, 1, 0, ROLE_STRONG, text_name(view->name, 12).s) + 2;
    put(area, x, 0, ROLE_PLAIN,
        SAY(language, MSG_LINE_HASH, tag_text(line_tag(view->focus)), bucket).s);
}

/* From the top: where the bucket is, why it is that one, what it holds, and what that costs. */
static void draw_near(const LineView *view, Area area) {
    const int spare = area.height - 1 - CLOSE_UP_ROWS - HOP_ROWS;
    int y = 0;
    if (spare > NAMED_MAP_ROWS_MIN) {
        y = (int)min_size((size_t)spare, 2 * table_buckets(view->table) + 4);
        draw_line_rows(view, area_part(area, 0, 0, area.width, y - 1));
    } else if (spare >= MAP_ROWS - 1) {
        y = min_int(spare, MAP_ROWS + 1);
        draw_line_map(view, area_part(area, 0, 0, area.width, min_int(y, MAP_ROWS)));
    }
    if (view->has_name) {
        draw_hash(view, area_part(area, 0, y, area.width, 1));
    }
    const int foot = area.height - HOP_ROWS;
    draw_close_up(view, area_part(area, 0, y + 1, area.width, foot - y - 1));
    if (view->is_lookup) {
        draw_hops(view, area_part(area, 0, foot, area.width, HOP_ROWS));
    } else {
        put(area, 1, foot + 1, ROLE_MUTED, scene_words(view->scene, MSG_LINE_SIZES));
    }
}

static void draw_far(const LineView *view, Area area) {
    const int foot = area.height - 2;
    draw_line_rows(view, area_part(area, 0, 0, area.width, foot));
    if (table_is_rehashing(view->table)) {
        draw_rehash_gauge(view->scene, view->table, area, foot);
    } else {
        const size_t used = table_count(view->table);
        const size_t slots = table_buckets(view->table) * LINE_SLOTS;
        draw_load_gauge(view->scene, view->table, area, foot, slots,
                        used >= slots ? MSG_LINES_LOAD_FULL : MSG_LINES_LOAD);
    }
    put(area, 2, foot + 1, ROLE_MUTED, scene_words(view->scene, MSG_LINES_ROW_LEGEND));
}

void draw_cacheline(const Scene *scene, Area area) {
    const Table *const table = rehash_subject(scene);
    const Text name = table_name(scene->language, table, scene->key);
    if (!cacheline_has_subject(scene)) {
        draw_nothing(draw_frame(area, PICTURE_NAMES[scene->picture]),
                     scene_words(scene, scene->ctx->profile->has_cache_lines ? MSG_LINES_NO_TABLE
                                                                             : MSG_LINES_NOT_HERE));
        return;
    }
    area = draw_frame(area,
                      table_is_rehashing(table)
                          ? resize_title(scene->language, name, table).s
                          : SAY(scene->language, MSG_LINES_TITLE, name,
                                so_many_in(scene->language, table_role(table), table_count(table)),
                                table_buckets(table))
                                .s);
    LineView view = {.scene = scene,
                     .table = table,
                     .lines = table_lines(table),
                     .focus = min_size(table_rehash_index(table), table_size(table, 0) - 1)};
    const bool is_near =
        event_table(scene->event) == table ? follow_step(&view, scene->event) : follow_rest(&view);
    (is_near ? draw_near : draw_far)(&view, area);
}

bool cacheline_has_subject(const Scene *scene) {
    const Table *const table = rehash_subject(scene);
    return table_lines(table) != NULL && table_buckets(table) > 0;
}
