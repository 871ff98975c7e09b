/* Redis's are a queue with a front. Valkey's are buckets with a cursor. */
#include "subjects/fields/hashes.h"

#include "canvas/legend.h"
#include "subjects/fields/lifelines.h"
#include "types/field_deadlines.h"

enum {
    NAME_WIDTH = 14,
    NAMED_MAX = 6,     /* any more hashes are only marks, */
    BUCKET_WIDTH = 25, /* in as many columns of buckets as fit */
    SPREAD_MAX = 64    /* buckets of the larger side that are searched for one of the smaller */
};

/* Redis */

static void draw_turn(const Scene *scene, Area area) {
    const struct field_turn_event *const turn = &scene->event->field_turn;
    const int x = put_run(area, 1, 0, (int)min_size(turn->hashes, 20), ROLE_CHANGED, "▲");
    put(area, x + 1, 0, ROLE_CHANGED,
        SAY(scene->language, MSG_TURN_TOOK, turn->hashes, turn->freed).s);
}

static Message verdict_on_front(const Scene *scene, const Expiring *front) {
    if (front == NULL) {
        return MSG_NO_TIMED_HASHES;
    }
    return life_role(scene, front->deadline_ms) == ROLE_DEAD ? MSG_FRONT_IS_DUE : MSG_FRONT_WAITS;
}

static void draw_queue(const Scene *scene, Area area) {
    const Ebuckets *const all = &scene->db->timed_hashes.by_deadline;
    const Area chart = area_part(area, 0, 1, area.width, area.height - (area.height > 8 ? 3 : 1));
    const size_t room = lifelines_room(chart);
    const size_t shown = all->count <= room || room < 2 ? room : room - 1;
    Lifelines lines = {.count = 0};
    for (const Expiring *item = ebuckets_first(all); item != NULL && lines.count < shown;
         item = ebuckets_next(all, item)) {
        lifelines_add(&lines, LINE_OF_FILING, sds_bytes(item->name), item->deadline_ms,
                      lines.count == 0 ? MARK_VISITED : MARK_NONE);
    }
    if (lines.count < all->count) {
        lifelines_add_words(&lines, SAY(scene->language, MSG_QUEUE_REST, all->count - lines.count));
    }
    if (scene->event->kind == EVENT_FIELD_TURN) {
        draw_turn(scene, area);
    }
    draw_lifelines(scene, chart, &lines);
    put(area, 1, 1 + chart.height, ROLE_PLAIN,
        scene_words(scene, verdict_on_front(scene, ebuckets_first(all))));
    put(area, 1, 2 + chart.height, ROLE_MUTED, scene_words(scene, MSG_QUEUE_LEGEND));
}

/* Valkey. A place is a bucket's position in the cursor's order. */

typedef struct {
    size_t size, cursor;
    size_t start, covered; /* by the round that has just ended */
} Places;

static Places places_of(const Scene *scene) {
    const TimedHashes *const all = &scene->db->timed_hashes;
    Places places = {.size = table_smaller_size(&all->listed)};
    places.start = places.cursor = scan_order(all->cursor, places.size);
    if (scene->event->kind == EVENT_FIELD_ROUND) {
        const struct field_round_event *const round = &scene->event->field_round;
        places.covered = round->passed == 0 ? 1 : min_size(round->passed, places.size);
        places.start =
            (places.cursor + places.size - min_size(round->passed, places.size)) % places.size;
    }
    return places;
}

static bool would_yield(const Scene *scene, Bytes key) {
    DeadlineWalk due = {.hash = db_peek(scene->ctx, scene->db, key)};
    return due.hash != NULL && hash_find_due(&due, clock_unix_ms(&scene->ctx->clock));
}

static bool shows_names(const Scene *scene) {
    return table_count(&scene->db->timed_hashes.listed) <= NAMED_MAX;
}

/* Returns the column after them. */
static int draw_chain(const Scene *scene, Area row, int x, Bucket at) {
    for (; at.entry != NULL && x < row.width; at = bucket_rest(at)) {
        const Bytes key = sds_bytes(at.entry->key);
        const bool is_due = would_yield(scene, key);
        x = put(row, x, 0, is_due ? ROLE_DEAD : ROLE_ALIVE, is_due ? "x" : "o");
        if (shows_names(scene)) {
            const Text name = text_name(key, NAME_WIDTH);
            x = put(row, x + 1, 0, is_due ? ROLE_DEAD : ROLE_PLAIN, name.s) + 2;
        }
    }
    return x;
}

static void draw_bucket(const Scene *scene, Area row, const Places *places, size_t place) {
    const Table *const listed = &scene->db->timed_hashes.listed;
    const size_t bucket = scan_order(place, places->size);
    const bool is_covered = (place + places->size - places->start) % places->size < places->covered;
    const Role role = is_covered ? ROLE_VISITED : ROLE_MUTED;
    const int bar = 4 + text_width(text_format("%zu", places->size).s);
    put(row, 1, 0, ROLE_ACCENT, place == places->cursor ? "▶" : "");
    put_right(row, bar - 1, 0, role, text_format("%zu", bucket).s);
    put(row, bar, 0, role, is_covered ? "║" : "│");
    int x = bar + 2;
    for (size_t side = 0; side < 2; side++) {
        const size_t end = min_size(table_size(listed, side), SPREAD_MAX * places->size);
        for (size_t index = bucket; index < end; index += places->size) {
            x = draw_chain(scene, row, x, table_bucket(listed, side, index));
        }
    }
    put(row, x, 0, ROLE_MUTED, x == bar + 2 ? "·" : "");
}

/* The cursor goes down each column in turn. The last row is for what is left out. */
static void draw_buckets(const Scene *scene, Area area) {
    const Places places = places_of(scene);
    const size_t rows = (size_t)max_int(area.height - 1, 1);
    const int columns = shows_names(scene) ? 1 : max_int(area.width / BUCKET_WIDTH, 1);
    const int width = area.width / columns;
    const size_t shown = min_size(places.size, rows * (size_t)columns);
    const size_t first = shown == places.size ? 0 : places.start / rows * rows;
    for (size_t i = 0; i < shown; i++) {
        draw_bucket(scene, area_part(area, (int)(i / rows) * width, (int)(i % rows), width, 1),
                    &places, (first + i) % places.size);
    }
    if (shown < places.size) {
        const int x = draw_viewport(area, 1, (int)rows, 20, first, shown, places.size);
        put(area, x + 1, (int)rows, ROLE_MUTED,
            SAY(scene->language, MSG_MORE_BUCKETS, places.size - shown).s);
    }
}

static void draw_round(const Scene *scene, Area area, int y) {
    const struct field_round_event *const round = &scene->event->field_round;
    const Text tally = SAY(scene->language, MSG_LIST_TALLY, round->hashes, round->yielded);
    int x = put(area, 1, y, ROLE_VISITED, tally.s) + 1;
    x = put_run(area, x, y, (int)min_size(round->yielded, 200), ROLE_DEAD, "x");
    put_run(area, x, y, (int)min_size(round->hashes - round->yielded, 200), ROLE_ALIVE, "o");
}

static void draw_list_of_hashes(const Scene *scene, Area area) {
    const int rows = area.height - (area.height > 6 ? 3 : 0);
    if (table_count(&scene->db->timed_hashes.listed) == 0) {
        draw_nothing(area_part(area, 0, 0, area.width, rows),
                     scene_words(scene, MSG_NO_TIMED_HASHES));
    } else {
        draw_buckets(scene, area_part(area, 0, 0, area.width, rows));
    }
    if (scene->event->kind == EVENT_FIELD_ROUND) {
        draw_round(scene, area, rows + 1);
    }
    const LegendEntry legend[] = {{ROLE_MUTED, scene_words(scene, MSG_LIST_BUCKET)},
                                  {ROLE_ACCENT, scene_words(scene, MSG_LEGEND_SWEEP_CURSOR)},
                                  {ROLE_ALIVE, scene_words(scene, MSG_LIST_NOT_DUE)},
                                  {ROLE_DEAD, scene_words(scene, MSG_LIST_DUE)}};
    draw_legend(area_part(area, 1, rows + 2, area.width - 1, 1),
                area_part(area, 0, 0, area.width, rows), legend, COUNT_OF(legend));
}

void draw_timed_hashes(const Scene *scene, Area area) {
    const bool files = files_hashes(scene->ctx);
    area = draw_frame(area, SAY(scene->language, files ? MSG_QUEUE_TITLE : MSG_LISTED_TITLE,
                                scene->db->number, timed_hashes_count(&scene->db->timed_hashes))
                                .s);
    (files ? draw_queue : draw_list_of_hashes)(scene, area);
}

void draw_timed_hashes_row(const Scene *scene, Area row) {
    const TimedHashes *const all = &scene->db->timed_hashes;
    const bool files = files_hashes(scene->ctx);
    const size_t count = timed_hashes_count(all);
    const Text heading =
        SAY(scene->language, files ? MSG_QUEUE_ROW : MSG_LISTED_ROW, scene->db->number);
    int x = put(row, 1, 0, ROLE_MUTED, heading.s);
    const Expiring *item = NULL;
    TableWalk walk = {.table = &all->listed};
    size_t shown = 0;
    for (; shown < count && x + 2 * NAME_WIDTH < row.width; shown++) {
        item = item == NULL ? ebuckets_first(&all->by_deadline)
                            : ebuckets_next(&all->by_deadline, item);
        const TableEntry *const entry = table_walk_next(&walk);
        if (item == NULL && entry == NULL) {
            break; /* one is on its way in or out */
        }
        const Bytes key = sds_bytes(item != NULL ? item->name : entry->key);
        const Mark mark = bytes_equal(key, scene->key) ? MARK_VISITED : MARK_NONE;
        x = put(row, x, 0, ROLE_MUTED, files && shown > 0 ? "→ " : "");
        x = put(row, x, 0, mark_role(mark, ROLE_PLAIN), marked_name(mark, key, NAME_WIDTH).s) + 1;
    }
    if (shown < count) {
        put(row, put(row, x, 0, ROLE_MUTED, "… "), 0, ROLE_MUTED,
            SAY(scene->language, MSG_MORE, count - shown).s);
    }
}
