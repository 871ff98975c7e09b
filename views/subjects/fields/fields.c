/* One hash's fields on a time axis, in the order that it keeps their deadlines; and under them, how
 * its database knows of it. */
#include "pictures/pictures.h"
#include "subjects/fields/hashes.h"
#include "subjects/fields/lifelines.h"
#include "subjects/stop_rules.h"
#include "types/elements.h"
#include "types/field_deadlines.h"

enum {
    FOOT_ROWS = 2,
    ROOMY_HEIGHT = 10,
    ROWS_BESIDE_FIELDS = 10, /* the frame, the axis, the filing and the words */
    STORAGE_ROWS_MIN = 17,
    LASTING_LINES = 2,  /* kept for fields with no deadline, however many have one */
    SEARCHED_MAX = 1024 /* fields of a table, in the hope of some that have none */
};

static bool is_hash(const Object *value) {
    return value != NULL && value->type == TYPE_HASH;
}

static size_t count_deadlines(const Object *hash) {
    const HashTimers *const timers = object_timers(hash);
    if (timers != NULL && hash->encoding == ENCODING_HASHTABLE) {
        return ebuckets_count(&timers->ordered) + volatile_count(&timers->windows);
    }
    size_t count = 0;
    for (DeadlineWalk walk = {.hash = hash}; hash_next_deadline(&walk);) {
        count++;
    }
    return count;
}

static bool holds_element(const Scene *scene) {
    const Table *const table = object_table(scene->value);
    if (table != NULL) {
        return table_peek(scene->ctx, table, scene->element).entry != NULL;
    }
    Elements each = {.object = scene->value};
    while (elements_next(&each)) {
        if (bytes_equal(each.name, scene->element)) {
            return true;
        }
    }
    return false;
}

/* The fields that have deadlines, or those that have none, and the lines that they may take. */
typedef struct {
    bool is_timed;
    size_t count, room;
} Group;

static void add_field(const Scene *scene, Lifelines *lines, Bytes field, int64_t deadline_ms) {
    lifelines_add(lines, LINE_OF_FIELD, field, deadline_ms, scene_element_mark(scene, field));
}

static void add_first(const Scene *scene, Lifelines *lines, bool is_timed, size_t most) {
    const size_t end = lines->count + most;
    DeadlineWalk walk = {.hash = scene->value};
    while (is_timed && lines->count < end && hash_next_deadline(&walk)) {
        add_field(scene, lines, walk.field, walk.deadline_ms);
    }
    Elements each = {.object = scene->value};
    for (size_t i = 0; !is_timed && i < SEARCHED_MAX && lines->count < end && elements_next(&each);
         i++) {
        if (each.deadline_ms == NO_DEADLINE) {
            add_field(scene, lines, each.name, NO_DEADLINE);
        }
    }
}

/* Where they do not all fit: the first few, a count of the rest, and the one in play. */
static void add_group(const Scene *scene, Lifelines *lines, Group group) {
    const size_t start = lines->count;
    add_first(scene, lines, group.is_timed, min_size(group.count, group.room));
    if (lines->count - start == group.count || group.room == 0) {
        return;
    }
    lines->count = min_size(lines->count, start + group.room - 1);
    bool is_left_out = scene->element_mark != MARK_NONE && holds_element(scene);
    const int64_t deadline_ms = hash_peek_deadline(scene->ctx, scene->value, scene->element);
    is_left_out &= (deadline_ms != NO_DEADLINE) == group.is_timed;
    for (size_t i = start; i < lines->count; i++) {
        is_left_out &= lines->at[i].mark == MARK_NONE;
    }
    if (is_left_out && lines->count > start && lines->count + 1 == start + group.room) {
        lines->count--;
    }
    const size_t rest = group.count - (lines->count - start) - (is_left_out ? 1 : 0);
    if (rest > 0 && (group.room > 1 || !is_left_out)) {
        lifelines_add_words(
            lines, SAY(scene->language, group.is_timed ? MSG_MORE_TIMED : MSG_MORE_LASTING, rest));
    }
    if (is_left_out) {
        add_field(scene, lines, scene->element, deadline_ms);
    }
}

static void add_fields(const Scene *scene, Lifelines *lines, size_t room) {
    const size_t all = object_count(scene->value);
    const size_t timed = min_size(count_deadlines(scene->value), all);
    const size_t kept = min_size(min_size(all - timed, LASTING_LINES), room / 3);
    const size_t timed_room = min_size(timed, room - kept);
    add_group(scene, lines, (Group){true, timed, timed_room});
    add_group(scene, lines, (Group){false, all - timed, room - timed_room});
}

static Message how_stored(const Object *hash) {
    if (hash->encoding == ENCODING_LISTPACKEX) {
        return MSG_STORED_IN_TRIPLES;
    }
    if (hash_ebuckets(hash) != NULL) {
        return MSG_STORED_IN_EBUCKETS;
    }
    const VolatileSet *const set = hash_volatile_set(hash);
    if (set != NULL) {
        return volatile_is_tree(set) ? MSG_STORED_IN_WINDOWS : MSG_STORED_IN_ARRAY;
    }
    return object_is_packed(hash) ? MSG_STORED_IN_PAIRS : MSG_STORED_UNTIMED;
}

static int64_t filed_under(const Object *hash) {
    return object_timers(hash) == NULL ? NO_DEADLINE : object_timers(hash)->filed.deadline_ms;
}

static Text how_known(const Scene *scene) {
    const int64_t filed_ms = filed_under(scene->value);
    const int64_t first_ms = hash_first_deadline(scene->value);
    const EventKind kind = scene->event->kind;
    Message id = files_hashes(scene->ctx) ? MSG_KNOWN_BY_TIME : MSG_KNOWN_BY_NAME;
    if (filed_ms == NO_DEADLINE) {
        id = first_ms == NO_DEADLINE ? MSG_KNOWN_NOT : MSG_KNOWN_SOON;
    } else if (files_hashes(scene->ctx) && filed_ms != first_ms) {
        id = first_ms != NO_DEADLINE && first_ms < filed_ms ? MSG_KNOWN_LATE : MSG_KNOWN_EARLY;
        id = kind == EVENT_FIELD_DEADLINE_SET ? MSG_KNOWN_SOON : id;
    }
    return SAY(scene->language, id, text_span(id == MSG_KNOWN_LATE ? filed_ms - first_ms : 0));
}

static void draw_hash(const Scene *scene, Area area) {
    const Object *const hash = scene->value;
    area = draw_frame(area, SAY(scene->language, MSG_FIELDS_TITLE, text_name(scene->key, 24),
                                object_count(hash), ENCODING_NAMES[hash->encoding])
                                .s);
    Area chart = area;
    if (area.height >= ROOMY_HEIGHT) {
        chart = area_part(area, 0, 1, area.width, area.height - 1 - FOOT_ROWS);
        put(area, 1, 0, ROLE_MUTED, scene_words(scene, how_stored(hash)));
        put(area, 1, area.height - 2, ROLE_PLAIN, how_known(scene).s);
        if (timed_hashes_count(&scene->db->timed_hashes) > 0) {
            draw_timed_hashes_row(scene, area_part(area, 0, area.height - 1, area.width, 1));
        }
    }
    const size_t room = lifelines_room(chart);
    const bool shows_filing =
        files_hashes(scene->ctx) && filed_under(hash) != NO_DEADLINE && room > A_FEW;
    Lifelines lines = {.count = 0};
    add_fields(scene, &lines, room - (shows_filing ? 1 : 0));
    if (shows_filing) {
        if (lines.count + 1 < room) {
            lifelines_add_words(&lines, text_of_string(""));
        }
        lifelines_add(&lines, LINE_OF_FILING, bytes_of(scene_words(scene, MSG_FILED_UNDER)),
                      filed_under(hash),
                      scene->event->kind == EVENT_HASH_STAY ? MARK_VISITED : MARK_NONE);
    }
    draw_lifelines(scene, chart, &lines);
}

/* Rows that the fields leave spare go to the structure that holds their deadlines. */
static void draw_hash_over_storage(const Scene *scene, Area area) {
    const Object *const hash = scene->value;
    const int top = ROWS_BESIDE_FIELDS + (int)min_size(object_count(hash), LIFELINES_MAX);
    const Area below = area_part(area, 0, top, area.width, area.height - top);
    const bool has_room = below.height >= STORAGE_ROWS_MIN;
    if (has_room && object_is_packed(hash)) {
        draw_bytes(scene, below);
    } else if (has_room && hash_ebuckets(hash) != NULL) {
        draw_ebuckets(scene, below);
    } else if (has_room && hash_volatile_set(hash) != NULL) {
        draw_windows(scene, below);
    } else {
        draw_hash(scene, area);
        return;
    }
    draw_hash(scene, area_part(area, 0, 0, area.width, top));
}

/* After a wait or a @repeat over many hashes, the last that was named is nothing special. */
static bool is_about_the_database(const Scene *scene) {
    const World *const world = scene->world;
    const size_t count = timed_hashes_count(&scene->db->timed_hashes);
    if (scene->event->kind == EVENT_FIELD_TURN || scene->event->kind == EVENT_FIELD_ROUND) {
        return true;
    }
    if (!is_hash(scene->value)) {
        return count > 0;
    }
    const bool was_bulk = world->stage.waited || (world->request.input != NULL &&
                                                  world->request.input->kind == INPUT_REPEAT);
    return was_bulk && count > A_FEW && world->stage.shown_key.length == 0 &&
           picture_of_event(scene->moment) == PICTURE_AUTO;
}

bool fields_has_subject(const Scene *scene) {
    return is_about_the_database(scene) ||
           (scene->value != NULL && object_timers(scene->value) != NULL);
}

void draw_fields(const Scene *scene, Area area) {
    if (is_about_the_database(scene)) {
        draw_timed_hashes(scene, area);
    } else if (is_hash(scene->value)) {
        draw_hash_over_storage(scene, area);
    } else {
        draw_nothing(draw_frame(area, PICTURE_NAMES[PICTURE_FIELDS]),
                     scene_words(scene, MSG_NO_FIELD_DEADLINES));
    }
}
