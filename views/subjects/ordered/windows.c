/* The volatile set: its windows as boxes in the order of time, over one of them drawn to scale. */
#include "pictures/pictures.h"
#include "subjects/ordered/time_axis.h"

enum {
    BOX_COLUMNS = 14,
    SMALL_BOX_COLUMNS = 9,
    GAP_COLUMNS = 4, /* for time in which there is no window */
    STRIP_ROWS = 5,  /* now, the boxes, and their ends */
    DOT_ROWS_MAX = 6,
    TREE_ROWS_MIN = 4
};

typedef struct {
    const Scene *scene;
    const VolatileSet *set;
    InPlay in_play;
} View;

static Text bag_text(const Scene *scene, const Bag *bag) {
    if (bag->only != NULL) {
        return text_of_string(scene_words(scene, MSG_WINDOWS_POINTER));
    }
    return SAY(scene->language, bag->table != NULL ? MSG_WINDOWS_TABLE : MSG_WINDOWS_ARRAY,
               bag->count);
}

/* A window, with its end under its right side. A strip of three rows has no room for borders. */
static void draw_window(const View *v, const TimeWindow *window, Area strip, int x, int width) {
    const bool is_in_play = &window->leaf == v->in_play.leaf;
    const Mark mark = is_in_play ? v->in_play.leaf_mark : MARK_NONE;
    const Role role = window->leaf.key <= scene_unix_ms(v->scene) ? ROLE_DEAD : ROLE_STRONG;
    if (strip.height >= STRIP_ROWS) {
        draw_box(area_part(strip, x, 1, width, 3), is_in_play ? BORDER_DOUBLE : BORDER_SINGLE,
                 is_in_play ? mark_role(mark, ROLE_VISITED) : ROLE_MUTED, "");
        put_centred(strip, x + (width - 1) / 2, 2, role,
                    text_cut(bytes_of(bag_text(v->scene, &window->bag).s), width - 2).s);
    } else {
        put(strip, x, 1, ROLE_MUTED, "[");
        put_centred(strip, x + width / 2, 1, role, text_of_count(window->bag.count).s);
        put(strip, x + width - 1, 1, ROLE_MUTED, "]");
    }
    const Text end = time_text(v->scene, window->leaf.key, width - (mark == MARK_NONE ? 1 : 3));
    put_right(strip, x + width, strip.height - 1, mark_role(mark, ROLE_PLAIN),
              marked_name(mark, bytes_of(end.s), width).s);
}

static void draw_now(const Scene *scene, Area line, int x, const char *mark) {
    const Text now = now_text(scene);
    put(line, x, 0, ROLE_ACCENT, mark);
    const bool fits = x + 2 + text_width(now.s) <= line.width;
    put(line, fits ? x + 2 : max_int(x - 1 - text_width(now.s), 0), 0, ROLE_ACCENT, now.s);
}

/* Every box is as wide as any other, whatever time it covers. Returns how many there was room for.
 */
static size_t draw_strip(const View *v, Area strip, int width) {
    const Radix *const tree = &v->set->tree;
    const uint64_t now_ms = scene_unix_ms(v->scene);
    const int y = strip.height / 2;
    const RadixNode *leaf =
        first_to_show(tree, v->in_play.leaf, max_int((strip.width + 1) / (width + GAP_COLUMNS), 1));
    const RadixNode *const hidden = radix_previous(tree, leaf);
    const bool is_before = hidden != NULL && now_ms < hidden->key;
    int now_x = is_before ? 0 : -1;
    int x = put(strip, 0, y, ROLE_MUTED, hidden != NULL ? "…" : "┄") + 1;
    size_t shown = 0;
    for (uint64_t ended = 0; leaf != NULL; leaf = radix_next(tree, leaf), shown++) {
        const TimeAxis box = {
            volatile_window_start(v->set, time_window_of(leaf)), leaf->key, {.width = width}};
        const int gap = shown > 0 && box.from_ms > ended ? GAP_COLUMNS : 0;
        if (shown > 0 && x + gap + width >= strip.width) {
            break;
        }
        put_run(strip, x + 1, y, gap - 2, ROLE_MUTED, "┄");
        x += gap;
        if (now_x < 0 && now_ms < box.to_ms) {
            now_x = now_ms < box.from_ms ? x - 2 : x + axis_column(&box, now_ms);
        }
        draw_window(v, time_window_of(leaf), strip, x, width);
        x += width;
        ended = box.to_ms;
    }
    put(strip, x, y, ROLE_MUTED, leaf != NULL ? "…" : "");
    const char *const after = leaf != NULL ? "▶" : "▼";
    draw_now(v->scene, strip, now_x < 0 ? x : now_x, now_x < 0 ? after : (is_before ? "◀" : "▼"));
    return shown;
}

/* The item in play; or the earliest, which waits longest. */
static const Expiring *item_to_follow(const View *v, const Bag *bag) {
    const Expiring *earliest = v->in_play.item;
    const Expiring *item = NULL;
    for (size_t i = 0; v->in_play.item == NULL && i < min_size(bag->count, BAG_ARRAY_MAX); i++) {
        item = bag_at(bag, i, item);
        earliest = earliest == NULL || item->deadline_ms < earliest->deadline_ms ? item : earliest;
    }
    return earliest;
}

/* An arrow from a deadline to the window's end: the time for which that field is dead and held. */
static void draw_wait(const Scene *scene, const TimeAxis *axis, const Expiring *item, Area line) {
    const uint64_t due_ms = (uint64_t)item->deadline_ms;
    const int x = axis_column(axis, due_ms);
    const Text words =
        SAY(scene->language, MSG_WINDOWS_WAIT, text_name(sds_bytes(item->name), 12),
            time_text(scene, due_ms, 12), text_span((int64_t)(axis->to_ms - due_ms)));
    const int width = text_width(words.s);
    put_run(line, x, 0, line.width - x, ROLE_DEAD, "═");
    put(line, x, 0, ROLE_DEAD, "╚");
    put(line, line.width - 1, 0, ROLE_DEAD, "▶");
    if (width + 5 <= line.width - x) {
        put_centred(line, (x + line.width) / 2, 0, ROLE_PLAIN, text_format(" %s ", words.s).s);
    } else if (width < x) {
        put_right(line, x - 1, 0, ROLE_PLAIN, words.s);
    } else {
        put_right(line, line.width, 1, ROLE_PLAIN, words.s);
    }
}

/* The words over an axis, and the legend of the dots that it has by now. */
static void draw_heading(const View *v, const char *words, Area line, const TimeAxis *axis) {
    const int x = put(line, 0, 0, ROLE_MUTED, words);
    draw_dot_legend(v->scene, &v->in_play, MSG_WINDOWS_STACKED,
                    area_part(line, x, 0, line.width, 1), axis->area);
}

/* The window in play. Just after a split it is the two halves, where they stood before it. */
static void draw_to_scale(const View *v, Area area) {
    const Scene *const scene = v->scene;
    const TimeWindow *const window = time_window_of(v->in_play.leaf);
    const bool is_cut =
        scene->event->kind == EVENT_VOLATILE_SPLIT && v->in_play.leaf_mark != MARK_NONE;
    const TimeWindow *const last =
        is_cut ? time_window_of(radix_next(&v->set->tree, &window->leaf)) : window;
    const int dot_rows = min_int(max_int(area.height - AXIS_ROWS - 3, 1), DOT_ROWS_MAX);
    const TimeAxis axis = {volatile_window_start(v->set, window), last->leaf.key,
                           area_part(area, 0, 1, area.width, dot_rows + AXIS_ROWS)};
    const Text heading = SAY(scene->language, is_cut ? MSG_WINDOWS_CUT : MSG_WINDOWS_TO_SCALE,
                             text_span((int64_t)(axis.to_ms - axis.from_ms)));
    draw_time_axis(scene, &axis);
    draw_dots(scene, &v->in_play, &axis, &window->bag);
    if (is_cut) {
        draw_dots(scene, &v->in_play, &axis, &last->bag);
    }
    draw_heading(v, heading.s, area_part(area, 0, 0, area.width, 1), &axis);
    const Area below = area_part(area, 0, 1 + dot_rows + AXIS_ROWS, area.width, 2);
    if (!is_cut) {
        draw_wait(scene, &axis, item_to_follow(v, &window->bag), below);
        return;
    }
    const int x = axis_column(&axis, window->leaf.key);
    const Text end = time_text(scene, window->leaf.key, 12);
    for (int y = 0; y <= dot_rows; y++) {
        put(axis.area, x, y, ROLE_CHANGED, "║");
    }
    put_centred(below, min_int(x, area.width - 1 - text_width(end.s) / 2), 0, ROLE_CHANGED, end.s);
}

/* What keeps the windows in order, for a screen with rows to spare. */
static void draw_keys(const View *v, Area area) {
    const Radix *const tree = &v->set->tree;
    put(area, 0, 0, ROLE_MUTED, scene_words(v->scene, MSG_WINDOWS_TREE_HEADING));
    const RadixNode *leaf = first_to_show(tree, v->in_play.leaf, area.height - 1);
    for (int y = 1; leaf != NULL && y < area.height; leaf = radix_next(tree, leaf), y++) {
        const Role role = leaf == v->in_play.leaf ? ROLE_VISITED : ROLE_PLAIN;
        const int x = draw_branch(area_part(area, 0, y, area.width, 1), tree, leaf, y == 1, role);
        put_right(area, x + BOX_COLUMNS, y, role,
                  time_text(v->scene, leaf->key, BOX_COLUMNS - 1).s);
        put(area, x + BOX_COLUMNS + 2, y, ROLE_PLAIN,
            bag_text(v->scene, &time_window_of(leaf)->bag).s);
    }
}

static void draw_tree(const View *v, Area area) {
    const size_t hidden = v->set->tree.count -
                          draw_strip(v, area_part(area, 0, 0, area.width, STRIP_ROWS), BOX_COLUMNS);
    if (hidden > 0) {
        put_right(area, area.width, STRIP_ROWS, ROLE_MUTED,
                  SAY(v->scene->language, MSG_WINDOWS_MORE, hidden).s);
    }
    const int y = STRIP_ROWS + 1;
    const int full = y + DOT_ROWS_MAX + AXIS_ROWS + 3;
    draw_to_scale(v, area_part(area, 0, y, area.width, area.height));
    if (area.height - full >= TREE_ROWS_MIN) {
        draw_keys(v, area_part(area, 0, full, area.width, area.height));
    }
}

static ItemRun run_of(const Bag *sorted) {
    return (ItemRun){.items = (const Expiring *const *)bag_items(sorted), .count = sorted->count};
}

/* The cells, over the same deadlines to scale. */
static void draw_array(const View *v, Area area) {
    const Scene *const scene = v->scene;
    const Bag *const sorted = &v->set->sorted;
    const int axis_rows = AXIS_ROWS + (area.height > 20 ? DOT_ROWS_MAX : 3);
    put(area, 0, 0, ROLE_MUTED,
        sorted->only != NULL ? scene_words(scene, MSG_WINDOWS_POINTER_HEADING)
                             : SAY(scene->language, MSG_WINDOWS_ARRAY_HEADING, sorted->count).s);
    const int room = area.height - axis_rows - 3;
    const int rows =
        draw_items(scene, &v->in_play, run_of(sorted), area_part(area, 0, 1, area.width, room));
    const int y = 2 + max_int(rows, min_int(room, 5));

    const TimeAxis axis =
        axis_of_run(scene, run_of(sorted), area_part(area, 0, y + 1, area.width, axis_rows));
    draw_time_axis(scene, &axis);
    draw_dots(scene, &v->in_play, &axis, sorted);
    draw_heading(v, scene_words(scene, MSG_WINDOWS_ARRAY_TO_SCALE),
                 area_part(area, 0, y, area.width, 1), &axis);
}

void draw_windows(const Scene *scene, Area area) {
    const VolatileSet *const set = volatile_set_in_scene(scene);
    if (set == NULL) {
        const bool has_any = scene->ctx->profile->field_expiry == FIELDS_IN_WINDOWS;
        draw_nothing(draw_frame(area, "volatile set"),
                     scene_words(scene, has_any ? MSG_WINDOWS_NONE : MSG_WINDOWS_ELSEWHERE));
        return;
    }
    const View v = {scene, set, volatile_in_play(scene, set)};
    const Text whole =
        SAY(scene->language, MSG_WINDOWS_TITLE, text_name(scene->key, 20), set->count);
    area = draw_frame(area,
                      volatile_is_tree(set)
                          ? SAY(scene->language, MSG_WINDOWS_IN_WINDOWS, whole, set->tree.count).s
                          : whole.s);
    (volatile_is_tree(set) ? draw_tree
                           : draw_array)(&v, area_part(area, 1, 0, area.width - 2, area.height));
}

void draw_windows_small(const Scene *scene, const VolatileSet *set, Area area) {
    area = draw_frame(area, scene_words(scene, MSG_WINDOWS_SMALL_TITLE));
    if (set == NULL || set->count == 0) {
        put(area, 1, area.height - 1, ROLE_PLAIN, scene_words(scene, MSG_NOTHING_FILED));
        return;
    }
    const View v = {scene, set, volatile_in_play(scene, set)};
    const Area body = area_part(area, 1, 0, area.width - 1, area.height - 1);
    if (!volatile_is_tree(set)) {
        draw_items(scene, &v.in_play, run_of(&set->sorted), body);
    } else if (body.height >= STRIP_ROWS) {
        draw_strip(&v, area_part(body, 0, 0, body.width, STRIP_ROWS), BOX_COLUMNS);
    } else {
        draw_strip(&v, area_part(body, 0, 0, body.width, 3), SMALL_BOX_COLUMNS);
    }
    put(area, 1, area.height - 1, ROLE_PLAIN,
        SAY(scene->language, MSG_WINDOWS_STATUS, set->count,
            time_text(scene, (uint64_t)volatile_next_due_ms(set), 10))
            .s);
}

bool windows_has_subject(const Scene *scene) {
    return volatile_set_in_scene(scene) != NULL;
}
