/* The load on the database behind a cache, over time, against what it can bear. */
#include "canvas/plot.h"
#include "loop/traffic.h"
#include "pictures/pictures.h"

enum {
    BARS_MIN = 60 /* a window with room for twice as many draws them twice as wide */
};

bool cache_has_subject(const Scene *scene) {
    return scene->world->traffic.slice_count > 0;
}

static void draw_flow(const Scene *scene, Area area, const Traffic *traffic) {
    const Load second = traffic_last_second(traffic);
    const struct {
        size_t count;
        Message words;
    } OTHERS[] = {{second.filtered, MSG_CACHE_FILTERED},
                  {second.waited, MSG_CACHE_WAITED},
                  {second.timed_out, MSG_CACHE_TIMED_OUT}};
    Text others = {""};
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        text_append(&others, OTHERS[i].count > 0
                                 ? SAY(scene->language, OTHERS[i].words, OTHERS[i].count).s
                                 : "");
    }
    put(area, 1, 0, traffic->was_overloaded ? ROLE_DEAD : ROLE_STRONG,
        SAY(scene->language, MSG_CACHE_FLOW, second.requests, second.hits, others, second.queries)
            .s);
}

void draw_cache(const Scene *scene, Area area) {
    const Traffic *const traffic = &scene->world->traffic;
    area = draw_frame(area, scene_words(scene, MSG_CACHE_TITLE));
    if (!cache_has_subject(scene)) {
        draw_nothing(area, scene_words(scene, MSG_CACHE_NOTHING));
        return;
    }
    draw_flow(scene, area, traffic);
    const int64_t capacity = traffic->plan.of[TRAFFIC_CAPACITY];
    const int64_t top =
        traffic->plan.of[TRAFFIC_RATE] > capacity ? traffic->plan.of[TRAFFIC_RATE] : capacity;
    const int bar = max_int((area.width - 10) / BARS_MIN, 1);
    const size_t room = (size_t)max_int((area.width - 10) / bar, 1);
    const size_t first = traffic->slice_count > room ? traffic->slice_count - room : 0;
    const Area plot = draw_axes(
        area_part(area, 0, 2, (int)room * bar + 8, area.height - 2), text_number(top).s,
        text_instant(traffic->started_ms / SLICE_MS * SLICE_MS + (int64_t)(first + room) * SLICE_MS)
            .s);
    put(area, plot.x - area.x - 1, area.height - 1, ROLE_PLAIN,
        text_instant(traffic->started_ms / SLICE_MS * SLICE_MS + (int64_t)first * SLICE_MS).s);
    const int line = max_int(plot.height - 1 - (int)(capacity * plot.height / top), 0);
    put_run(plot, 0, line, plot.width, ROLE_ACCENT, "┄");
    put_right(area, plot.x - area.x + plot.width, 1, ROLE_ACCENT,
              SAY(scene->language, MSG_CACHE_CAPACITY, capacity).s);
    for (size_t i = first; i < traffic_complete_slices(traffic); i++) {
        const int64_t rate = (int64_t)traffic_second_before(traffic, i + 1).queries;
        for (int x = 0; x < bar; x++) {
            draw_column(plot, (int)(i - first) * bar + x, rate > capacity ? ROLE_DEAD : ROLE_ALIVE,
                        "█", (double)rate, (double)top);
        }
    }
}
