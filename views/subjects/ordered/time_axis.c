/* Where the dots of a column do not all fit, the top one is a +. */
#include "subjects/ordered/time_axis.h"

enum {
    NAME_COLUMNS = 12,
    RUN_ROWS_MIN = 8
};

int axis_column(const TimeAxis *axis, uint64_t unix_ms) {
    const int last = max_int(axis->area.width - 1, 0);
    if (unix_ms <= axis->from_ms || unix_ms >= axis->to_ms) {
        return unix_ms <= axis->from_ms ? 0 : last;
    }
    return (int)((double)(unix_ms - axis->from_ms) / (double)(axis->to_ms - axis->from_ms) * last);
}

Text now_text(const Scene *scene) {
    return SAY(scene->language, MSG_WINDOWS_NOW, time_text(scene, scene_unix_ms(scene), 12));
}

void draw_dots(const Scene *scene, const InPlay *in_play, const TimeAxis *axis, const Bag *bag) {
    const int rows = axis->area.height - AXIS_ROWS;
    int columns[BAG_ARRAY_MAX];
    const Expiring *item = NULL;
    for (size_t i = 0; i < min_size(bag->count, BAG_ARRAY_MAX) && rows > 0; i++) {
        item = bag_at(bag, i, item);
        columns[i] = axis_column(axis, (uint64_t)item->deadline_ms);
        int below = 0;
        for (size_t earlier = 0; earlier < i; earlier++) {
            below += columns[earlier] == columns[i] ? 1 : 0;
        }
        if (below < rows) {
            draw_dot(scene, &(InPlay){0}, item,
                     area_part(axis->area, columns[i], rows - 1 - below, 1, 1));
        } else if (rows > 1) {
            put(axis->area, columns[i], 0, ROLE_MUTED, "+");
        }
    }
    const Expiring *const marked = in_play->item;
    if (marked != NULL &&
        rows > 0) { /* it goes at the foot of its stack, where it cannot be lost */
        const int x = axis_column(axis, (uint64_t)marked->deadline_ms);
        draw_dot(scene, in_play, marked, area_part(axis->area, x, rows - 1, 1, 1));
    }
}

/* An end that is now needs no second name. */
static Text end_text(const Scene *scene, uint64_t unix_ms) {
    return unix_ms == scene_unix_ms(scene) ? text_of_string("") : time_text(scene, unix_ms, 12);
}

/* The two ends, and between them the name of now, as near its mark as there is room. */
static void draw_labels(const Scene *scene, const TimeAxis *axis, Area line) {
    const uint64_t now_ms = scene_unix_ms(scene);
    const Text from = end_text(scene, axis->from_ms);
    const Text to = end_text(scene, axis->to_ms);
    const int left = from.s[0] == '\0' ? 0 : put(line, 0, 0, ROLE_PLAIN, from.s) + 1;
    const int right = line.width - (to.s[0] == '\0' ? 0 : text_width(to.s) + 1);
    put_right(line, line.width, 0, ROLE_PLAIN, to.s);
    const Text now = now_text(scene);
    const int width = text_width(now.s);
    if (now_ms >= axis->from_ms && now_ms <= axis->to_ms && left + width <= right) {
        const int x = axis_column(axis, now_ms) - width / 2;
        put(line, min_int(max_int(x, left), right - width), 0, ROLE_ACCENT, now.s);
    }
}

void draw_time_axis(const Scene *scene, const TimeAxis *axis) {
    const Area area = axis->area;
    const uint64_t now_ms = scene_unix_ms(scene);
    const int y = area.height - AXIS_ROWS;
    put_run(area, 0, y, area.width, ROLE_MUTED, "─");
    put(area, 0, y, ROLE_MUTED, "├");
    put(area, area.width - 1, y, ROLE_MUTED, "┤");
    if (now_ms >= axis->from_ms && now_ms <= axis->to_ms) {
        put(area, axis_column(axis, now_ms), y, ROLE_ACCENT, "▲");
    }
    draw_labels(scene, axis, area_part(area, 0, y + 1, area.width, 1));
}

TimeAxis axis_of_run(const Scene *scene, ItemRun run, Area area) {
    const uint64_t now_ms = scene_unix_ms(scene);
    const uint64_t first_ms = (uint64_t)run.items[0]->deadline_ms;
    const uint64_t last_ms = (uint64_t)run.items[run.count - 1]->deadline_ms;
    return (TimeAxis){first_ms < now_ms ? first_ms : now_ms, last_ms > now_ms ? last_ms : now_ms,
                      area};
}

void draw_run_to_scale(const Scene *scene, const InPlay *in_play, ItemRun run, Area area) {
    const int rows = area.height - 1 - AXIS_ROWS;
    if (run.count == 0 || rows < RUN_ROWS_MIN) {
        return;
    }
    const int used = min_int(rows, (int)run.count);
    const TimeAxis axis = axis_of_run(
        scene, run, area_part(area, 0, 1, area.width - NAME_COLUMNS - 2, used + AXIS_ROWS));
    put(area, 0, 0, ROLE_MUTED, scene_words(scene, MSG_WINDOWS_ARRAY_TO_SCALE));
    draw_time_axis(scene, &axis);
    for (int y = 0; y < used; y++) {
        const Expiring *const item = run.items[y];
        const int x = axis_column(&axis, (uint64_t)item->deadline_ms);
        put_run(area, 0, 1 + y, x, ROLE_MUTED, "─");
        draw_dot(scene, in_play, item, area_part(area, x, 1 + y, 1, 1));
        put(area, x + 2, 1 + y, ROLE_PLAIN, text_name(sds_bytes(item->name), NAME_COLUMNS).s);
    }
    if ((size_t)used < run.count) {
        put_right(area, area.width, used, ROLE_MUTED,
                  SAY(scene->language, MSG_MORE, run.count - (size_t)used).s);
    }
}
