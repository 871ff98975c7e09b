/* The four charts of loaded data, together. */
#include "subjects/loaded/overview.h"

Area draw_chart_frame(const Scene *scene, Area area, const char *title) {
    const bool says_when = area.width > CHART_WIDE_FROM;
    return draw_frame(area, says_when ? SAY(scene->language, MSG_AS_LOADED, title).s : title);
}

Text surveyed_name(const Scene *scene, const SurveyedKey *key, int width) {
    const Bytes name = sds_bytes(key->name);
    return key->db == 0 || width < 16
               ? text_name(name, width)
               : SAY(scene->language, MSG_IN_DATABASE, text_name(name, width - 9), key->db);
}

bool overview_has_subject(const Scene *scene) {
    return survey_in(scene)->keys > 0;
}

void draw_overview(const Scene *scene, Area area) {
    if (!overview_has_subject(scene)) {
        draw_nothing(draw_frame(area, PICTURE_NAMES[PICTURE_OVERVIEW]),
                     scene_words(scene, origin_has_data(scene->world->options.origin)
                                            ? MSG_NO_KEYS
                                            : MSG_NOTHING_LOADED));
        return;
    }
    const int left = area.width / 2;
    const int top = (area.height + 1) / 2;
    draw_types(scene, area_part(area, 0, 0, left, top));
    draw_largest(scene, area_part(area, left, 0, area.width - left, top));
    draw_limits(scene, area_part(area, 0, top, left, area.height - top));
    draw_deadlines(scene, area_part(area, left, top, area.width - left, area.height - top));
}
