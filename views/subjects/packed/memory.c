/* A collection's memory against its size, as it really went, with the jump where it converted. */
#include "canvas/plot.h"
#include "pictures/pictures.h"
#include "types/memory_usage.h"

enum {
    USUAL_SAMPLES = 5 /* as for the other points */
};

typedef struct {
    const Growth *growth;
    Area plot;
    size_t most_count, most_bytes;
} Chart;

static const Growth *growth_in(const Scene *scene) {
    return scene->value == NULL ? NULL
                                : growth_of(&scene->world->growth, scene->db->number, scene->key);
}

bool memory_has_subject(const Scene *scene) {
    return growth_in(scene) != NULL && growth_in(scene)->count > 1;
}

static int column_of(const Chart *chart, size_t count) {
    return (int)((double)count / (double)chart->most_count * (chart->plot.width - 1));
}

/* A hash may convert twice. Its listpackex is then on the near side of the jump that matters. */
static bool is_compact(const Chart *chart, GrowthPoint point) {
    const GrowthPoint *const points = chart->growth->points;
    return point.encoding == points[0].encoding ||
           (point.encoding == ENCODING_LISTPACKEX &&
            points[chart->growth->count - 1].encoding == ENCODING_HASHTABLE);
}

/* Each point stands for the columns from it to the next, so no height is drawn that was not
 * measured. Where the collection has been the same size twice, the later time shows. */
static void draw_series(const Chart *chart, bool compact) {
    const GrowthPoint *const points = chart->growth->points;
    for (int x = 0; x < chart->plot.width; x++) {
        size_t bytes = 0;
        for (size_t i = 0; i < chart->growth->count; i++) {
            const bool goes_on =
                i + 1 < chart->growth->count && points[i + 1].encoding == points[i].encoding;
            const int from = column_of(chart, points[i].count);
            const int to = goes_on ? column_of(chart, points[i + 1].count) : from;
            const bool covers = x >= min_int(from, to) && x <= max_int(from, to);
            bytes = covers && is_compact(chart, points[i]) == compact ? points[i].bytes : bytes;
        }
        draw_column(chart->plot, x, compact ? ROLE_ALIVE : ROLE_ACCENT, compact ? "█" : "▓",
                    (double)bytes, (double)chart->most_bytes);
    }
}

static Text point_text(const Scene *scene, GrowthPoint point) {
    return SAY(scene->language, MSG_MEMORY_POINT, ENCODING_NAMES[point.encoding],
               so_many(scene->language, scene->value->type, point.count), point.bytes,
               text_format("%.1f", (double)point.bytes / (double)point.count));
}

/* The latest conversion, if there has been one. */
static void draw_jump(const Scene *scene, const Chart *chart, Area area) {
    const GrowthPoint *const points = chart->growth->points;
    size_t after = chart->growth->count - 1;
    while (after > 0 && points[after - 1].encoding == points[after].encoding) {
        after--;
    }
    for (size_t i = 0; i < 2 && after > 0; i++) {
        const GrowthPoint point = points[after - 1 + i];
        const bool compact = is_compact(chart, point);
        const int x = put(area, 1, area.height - 3 + (int)i, compact ? ROLE_ALIVE : ROLE_ACCENT,
                          compact ? "██" : "▓▓") +
                      1;
        put(area,
            put(area, x, area.height - 3 + (int)i, ROLE_MUTED,
                scene_words(scene, i == 0 ? MSG_JUST_BEFORE : MSG_JUST_AFTER)) +
                1,
            area.height - 3 + (int)i, ROLE_PLAIN, point_text(scene, point).s);
    }
}

/* Only commands add points, and a hash may have lost fields to the sweep since the last. */
static GrowthPoint point_now(const Scene *scene, const Growth *growth) {
    const GrowthPoint last = growth->points[growth->count - 1];
    const Object *const value = scene->value;
    const size_t count = object_timers(value) == NULL ? last.count : object_count(value);
    return count == 0 || count >= last.count
               ? last
               : (GrowthPoint){count, memory_taken(scene->ctx->profile, value, USUAL_SAMPLES),
                               value->encoding};
}

void draw_memory(const Scene *scene, Area area) {
    area = draw_frame(area, SAY(scene->language, MSG_MEMORY_TITLE, text_name(scene->key, 24)).s);
    Chart chart = {.growth = growth_in(scene), .most_count = 1, .most_bytes = 1};
    if (chart.growth == NULL) {
        draw_nothing(area, scene_words(scene, MSG_MEMORY_NOTHING));
        return;
    }
    for (size_t i = 0; i < chart.growth->count; i++) {
        const GrowthPoint point = chart.growth->points[i];
        chart.most_count = point.count > chart.most_count ? point.count : chart.most_count;
        chart.most_bytes = point.bytes > chart.most_bytes ? point.bytes : chart.most_bytes;
    }
    const Text right = so_many(scene->language, scene->value->type, chart.most_count);
    chart.plot = draw_axes(area_part(area, 0, 0, area.width - 1, area.height - 3),
                           text_of_count(chart.most_bytes).s, right.s);
    draw_series(&chart, false);
    draw_series(&chart, true);
    const GrowthPoint now = point_now(scene, chart.growth);
    put(area, chart.plot.x - area.x + column_of(&chart, now.count), chart.plot.height, ROLE_CHANGED,
        "▲");
    draw_jump(scene, &chart, area);
    const int x = put(area, put(area, 1, area.height - 1, ROLE_CHANGED, "▲") + 2, area.height - 1,
                      ROLE_MUTED, scene_words(scene, MSG_RIGHT_NOW));
    put(area, x + 1, area.height - 1, ROLE_PLAIN, point_text(scene, now).s);
}
