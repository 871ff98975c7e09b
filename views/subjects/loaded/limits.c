/* The loaded keys that are just past a packing limit. Each bar is what the key takes now, and its
 * solid part what it would take packed. */
#include "subjects/loaded/overview.h"

#include <inttypes.h>

bool limits_has_subject(const Scene *scene) {
    return survey_in(scene)->near_keys > 0;
}

static void draw_cost(Area area, int x, int y, const SurveyedKey *key, size_t most_bytes) {
    const double per_byte = (double)(area.width - x - 1) / (double)most_bytes;
    const int packed = max_int((int)((double)key->packed_bytes * per_byte), 1);
    const int extra = max_int((int)((double)key->bytes * per_byte) - packed, 1);
    put_run(area, put_run(area, x, y, packed, ROLE_ALIVE, "█"), y, extra, ROLE_DEAD, "▓");
}

static void draw_legend(const Scene *scene, Area area, int y) {
    const Survey *const survey = survey_in(scene);
    const bool is_wide = area.width >= CHART_WIDE_FROM;
    int x = put(area, 1, y, ROLE_ALIVE, "█ ");
    x = put(area, x, y, ROLE_MUTED, scene_words(scene, MSG_LIMITS_PACKED)) + 1;
    x = put(area, x, y, ROLE_STRONG, text_size(survey->near_packed_bytes).s) + (is_wide ? 3 : 1);
    x = put(area, x, y, ROLE_DEAD, "▓ ");
    x = put(area, x, y, ROLE_MUTED, scene_words(scene, MSG_LIMITS_EXTRA)) + 1;
    put(area, x, y, ROLE_STRONG, text_size(survey->near_bytes - survey->near_packed_bytes).s);
}

void draw_limits(const Scene *scene, Area area) {
    const Survey *const survey = survey_in(scene);
    const Ranking *const ranking = &survey->near_limit;
    area =
        draw_chart_frame(scene, area, SAY(scene->language, MSG_LIMITS_TITLE, survey->near_keys).s);
    if (ranking->count == 0) {
        draw_nothing(
            area, scene_words(scene, survey->keys > 0 ? MSG_NONE_NEAR_LIMIT : MSG_NOTHING_LOADED));
        return;
    }
    const bool is_wide = area.width >= CHART_WIDE_FROM;
    const int name_width = is_wide ? area.width / 4 : area.width / 3;
    const int top = is_wide ? 2 : 0;
    const int bar = name_width + (is_wide ? 43 : 14);
    const size_t shown =
        min_size(ranking->count, (size_t)max_int(area.height - top - 1 - is_wide, 0));
    size_t most_bytes = 1;
    for (size_t i = 0; i < shown; i++) {
        most_bytes = ranking->of[i].bytes > most_bytes ? ranking->of[i].bytes : most_bytes;
    }
    if (is_wide) {
        put(area, 1, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_KEY));
        put(area, name_width + 2, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_PAST));
        put_right(area, bar - 11, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_PACKED));
        put_right(area, bar - 1, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_NOW));
    }
    for (size_t i = 0; i < shown; i++) {
        const SurveyedKey *const key = &ranking->of[i];
        const Verdict verdict = key->verdict;
        const bool by_entries = verdict.reason == REASON_ENTRIES;
        const int y = top + (int)i;
        put(area, 1, y, ROLE_PLAIN, surveyed_name(scene, key, name_width).s);
        put(area, name_width + 2, y, ROLE_ACCENT,
            is_wide ? SAY(scene->language, by_entries ? MSG_PAST_ENTRIES : MSG_PAST_LENGTH,
                          verdict.amount, verdict.limit)
                          .s
                    : text_format("%zu > %" PRIu64 "%s", verdict.amount, verdict.limit,
                                  by_entries ? "" : " B")
                          .s);
        if (is_wide) {
            put_right(area, bar - 11, y, ROLE_PLAIN, text_size(key->packed_bytes).s);
            put_right(area, bar - 1, y, ROLE_STRONG, text_size(key->bytes).s);
        }
        draw_cost(area, bar, y, key, most_bytes);
    }
    draw_legend(scene, area, area.height - 1);
}
