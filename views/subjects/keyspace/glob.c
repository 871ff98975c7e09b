/* A pattern's elements across the top, and under them the bytes that each took from each name. */
#include "base/glob.h"
#include "pictures/pictures.h"
#include "structures/table.h"

enum {
    PARTS_MAX = 12,
    ROWS_MAX = 40,
    NAME_WIDTH = 16,
    WALKED_MAX = 2000
};

/* An element, or a run of plain bytes. */
typedef struct {
    size_t from, to;
    int x, width;
} Part;

typedef struct {
    Bytes pattern;
    Part parts[PARTS_MAX];
    size_t count;
    Bytes names[ROWS_MAX];
    size_t rows;
} View;

static bool pattern_in_play(const Scene *scene, Bytes *pattern) {
    const Request *const request = &scene->world->request;
    const Words *const words = &request->words;
    const bool is_scan = request->command != NULL && request->command->family == FAMILY_SCAN;
    for (size_t i = 0;
         i + 1 < words->count && request->command != NULL && scene->event->kind != EVENT_GLOB_MATCH;
         i++) {
        if (request->command->handler == command_keys ||
            (is_scan && bytes_is(words->at[i], "MATCH"))) {
            *pattern = words->at[i + 1];
            return true;
        }
    }
    *pattern =
        scene->event->kind == EVENT_GLOB_MATCH ? scene->event->glob_match.pattern : bytes_of("");
    return scene->event->kind == EVENT_GLOB_MATCH;
}

bool glob_has_subject(const Scene *scene) {
    return pattern_in_play(scene, &(Bytes){0});
}

static bool is_plain(Bytes pattern, size_t at) {
    return pattern.data[at] != '*' && pattern.data[at] != '?' && pattern.data[at] != '[';
}

static void cut_into_parts(View *view) {
    for (size_t at = 0; at < view->pattern.length; at = glob_next_element(view->pattern, at)) {
        const bool joins = view->count == PARTS_MAX ||
                           (view->count > 0 && is_plain(view->pattern, at) &&
                            is_plain(view->pattern, view->parts[view->count - 1].from));
        if (!joins) {
            view->parts[view->count++] = (Part){.from = at};
        }
        view->parts[view->count - 1].to = glob_next_element(view->pattern, at);
    }
}

static Bytes taken_by(const Part *part, Bytes name, const GlobTrace *trace) {
    const size_t known = min_size(trace->taken, GLOB_TRACED);
    size_t from = 0;
    while (from < known && trace->owner[from] < part->from) {
        from++;
    }
    size_t to = from;
    while (to < known && trace->owner[to] < part->to) {
        to++;
    }
    return bytes_slice(name, from, to);
}

/* The page of keys that holds the one being tried; or that name alone, if it is not among them. */
static void choose_names(const Scene *scene, View *view, size_t room) {
    const bool is_trying = scene->event->kind == EVENT_GLOB_MATCH;
    bool has_it = !is_trying;
    TableWalk walk = {.table = &scene->db->keys};
    for (size_t walked = 0;
         walked < WALKED_MAX && !(has_it && view->rows == room) && table_walk_next(&walk) != NULL;
         walked++) {
        view->rows %= room;
        view->names[view->rows++] = sds_bytes(walk.entry->key);
        has_it = has_it || bytes_equal(sds_bytes(walk.entry->key), scene->event->glob_match.name);
    }
    if (!has_it) {
        view->names[0] = scene->event->glob_match.name;
        view->rows = 1;
    }
}

static void measure(View *view) {
    int x = NAME_WIDTH + 3;
    for (Part *part = view->parts; part < view->parts + view->count; x += part++->width + 1) {
        *part = (Part){
            part->from, part->to, x,
            min_int(bytes_width(bytes_slice(view->pattern, part->from, part->to), 20), 20) + 2};
        for (size_t row = 0; row < view->rows; row++) {
            GlobTrace trace;
            glob_explain(view->pattern, view->names[row], &trace);
            part->width =
                max_int(part->width,
                        min_int(bytes_width(taken_by(part, view->names[row], &trace), 14), 14) + 2);
        }
    }
}

static void draw_name(const Scene *scene, Area line, const View *view, Bytes name, bool in_play) {
    GlobTrace trace;
    const bool matched = glob_explain(view->pattern, name, &trace);
    const Mark mark = in_play ? MARK_VISITED : MARK_NONE;
    put(line, in_play ? 0 : 1, 0, mark_role(mark, ROLE_STRONG),
        marked_name(mark, name, NAME_WIDTH).s);
    int x = NAME_WIDTH + 3;
    for (const Part *part = view->parts; part < view->parts + view->count; part++) {
        const int end = put(line, part->x + 1, 0, matched ? ROLE_ALIVE : ROLE_PLAIN,
                            text_cut(taken_by(part, name, &trace), part->width - 2).s);
        if (!matched && trace.stuck_at < part->to) {
            put(line, end, 0, ROLE_DEAD, scene_words(scene, MSG_GLOB_STUCK));
            return;
        }
        x = part->x + part->width + 1;
    }
    put(line, x, 0, matched ? ROLE_ALIVE : ROLE_DEAD,
        matched ? scene_words(scene, MSG_GLOB_YES)
                : SAY(scene->language, MSG_GLOB_LEFT_OVER,
                      text_cut(bytes_slice(name, trace.taken, name.length), 12))
                      .s);
}

void draw_glob(const Scene *scene, Area area) {
    View view = {.count = 0};
    const bool has_pattern = pattern_in_play(scene, &view.pattern);
    area = draw_frame(area, SAY(scene->language, MSG_GLOB_TITLE, text_cut(view.pattern, 40)).s);
    if (!has_pattern) {
        draw_nothing(area, scene_words(scene, MSG_GLOB_NOTHING));
        return;
    }
    cut_into_parts(&view);
    choose_names(scene, &view, (size_t)min_int(max_int(area.height - 5, 1), ROWS_MAX));
    measure(&view);
    for (const Part *part = view.parts; part < view.parts + view.count; part++) {
        put_bytes(
            draw_box(area_part(area, part->x, 0, part->width, 3), BORDER_SINGLE, ROLE_MUTED, ""), 0,
            0, ROLE_ACCENT, bytes_slice(view.pattern, part->from, part->to));
    }
    bool is_reached = true; /* names after the one being tried have no verdict yet */
    for (size_t row = 0; row < view.rows; row++) {
        const Area line = area_part(area, 1, 3 + (int)row, area.width - 1, 1);
        const bool in_play = scene->event->kind == EVENT_GLOB_MATCH &&
                             bytes_equal(view.names[row], scene->event->glob_match.name);
        if (is_reached) {
            draw_name(scene, area_part(area, 0, line.y - area.y, area.width, 1), &view,
                      view.names[row], in_play);
        } else {
            put(line, 0, 0, ROLE_MUTED, text_name(view.names[row], NAME_WIDTH).s);
        }
        is_reached &= !in_play;
    }
    put(area, 1, area.height - 1, ROLE_MUTED, scene_words(scene, MSG_GLOB_LEGEND));
}
