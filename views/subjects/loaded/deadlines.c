/* When the loaded keys' deadlines fall, on a scale that runs from a second to a year. */
#include "canvas/plot.h"
#include "subjects/loaded/overview.h"

typedef struct {
    size_t steps_per_bar;
    int bar_width;
} Scale;

bool deadlines_has_subject(const Scene *scene) {
    return survey_in(scene)->deadlines > 0;
}

static size_t due_in_bar(const Survey *survey, Scale scale, size_t first_step) {
    size_t due = 0;
    for (size_t step = first_step; step < min_size(first_step + scale.steps_per_bar, SURVEY_STEPS);
         step++) {
        due += survey->due[step];
    }
    return due;
}

static int column_of(Scale scale, size_t step) {
    return (int)(step / scale.steps_per_bar) * scale.bar_width;
}

static void draw_ticks(Area area, int left, int y, Scale scale) {
    static const struct {
        int64_t seconds;
        const char *label;
    } TICKS[] = {{1, "1 s"}, {60, "1 min"}, {3600, "1 h"}, {86400, "1 d"}, {2592000, "30 d"}};
    put_run(area, 0, y + 1, area.width, ROLE_PLAIN, " ");
    for (size_t i = 0; i < COUNT_OF(TICKS); i++) {
        const int x = left + column_of(scale, survey_step_of(TICKS[i].seconds * 1000));
        put(area, x, y, ROLE_MUTED, "┬");
        put_centred(area, x, y + 1, ROLE_PLAIN, TICKS[i].label);
    }
}

void draw_deadlines(const Scene *scene, Area area) {
    const Survey *const survey = survey_in(scene);
    const size_t living = survey->deadlines - survey->dead;
    area = draw_chart_frame(scene, area, SAY(scene->language, MSG_DEADLINES_TITLE, living).s);
    if (living == 0) {
        draw_nothing(area, scene_words(scene, survey->keys > 0 ? MSG_NO_DEADLINES_LOADED
                                                               : MSG_NOTHING_LOADED));
        return;
    }
    const bool is_wide = area.width >= CHART_WIDE_FROM && area.height > 8;
    const int room = max_int(area.width - 2 - max_int(text_width(text_of_count(living).s), 6), 1);
    const Scale scale = {(size_t)((SURVEY_STEPS + room - 1) / room),
                         max_int(room / SURVEY_STEPS, 1)};
    size_t peak = 0;
    for (size_t step = 0; step < SURVEY_STEPS; step += scale.steps_per_bar) {
        peak = due_in_bar(survey, scale, step) > due_in_bar(survey, scale, peak) ? step : peak;
    }
    const size_t most = due_in_bar(survey, scale, peak);
    const Area plot = draw_axes(area_part(area, 0, 0, area.width, area.height - (is_wide ? 2 : 0)),
                                text_of_count(most).s, "");
    for (size_t step = 0; step < SURVEY_STEPS; step += scale.steps_per_bar) {
        for (int x = 0; x < scale.bar_width; x++) {
            draw_column(plot, column_of(scale, step) + x, ROLE_VISITED, "█",
                        (double)due_in_bar(survey, scale, step), (double)most);
        }
    }
    const int left = plot.x - area.x;
    draw_ticks(area, left, plot.height, scale);
    if (is_wide) {
        const size_t last = peak + scale.steps_per_bar - 1;
        put(area, left + column_of(scale, peak), plot.height, ROLE_CHANGED, "▲");
        put(area, 1, area.height - 2, ROLE_MUTED, scene_words(scene, MSG_DEADLINES_AXIS));
        put(area, 1, area.height - 1, ROLE_PLAIN,
            SAY(scene->language, MSG_DEADLINES_PEAK, most,
                text_span(peak == 0 ? 0 : survey_step_end_ms(peak - 1)),
                text_span(last + 1 < SURVEY_STEPS ? survey_step_end_ms(last) : survey->last_due_ms))
                .s);
    }
}
