/* Where loaded data's memory goes: by type and encoding, and key by key. */
#include "subjects/loaded/overview.h"

bool types_has_subject(const Scene *scene) {
    return overview_has_subject(scene);
}

bool largest_has_subject(const Scene *scene) {
    return overview_has_subject(scene);
}

static void draw_kind(Area area, int x, int y, ValueType type, Encoding encoding) {
    put(area, x, y, ROLE_PLAIN, TYPE_NAMES[type]);
    put(area, x + 7, y, ROLE_ACCENT, ENCODING_NAMES[encoding]);
}

void draw_types(const Scene *scene, Area area) {
    const Survey *const survey = survey_in(scene);
    area = draw_chart_frame(scene, area, scene_words(scene, MSG_TYPES_TITLE));
    if (survey->keys == 0) {
        draw_nothing(area, scene_words(scene, MSG_NOTHING_LOADED));
        return;
    }
    const bool is_wide = area.width >= CHART_WIDE_FROM;
    const int size_end = is_wide ? 51 : 27;
    const int top = is_wide ? 2 : 0;
    const size_t room = (size_t)max_int(area.height - top, 1);
    const size_t shown = survey->share_count <= room ? survey->share_count : room - 1;
    if (is_wide) {
        put(area, 1, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_TYPE));
        put(area, 8, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_ENCODING));
        put_right(area, 29, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_KEYS));
        put_right(area, 40, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_EACH));
        put_right(area, size_end, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_MEMORY));
    }
    for (size_t i = 0; i < shown; i++) {
        const TypeShare *const share = &survey->shares[i];
        const int y = top + (int)i;
        draw_kind(area, 1, y, share->type, share->encoding);
        put_right(area, size_end, y, ROLE_STRONG, text_size(share->bytes).s);
        const int end = draw_bar(area, size_end + 1, y, area.width - size_end - (is_wide ? 7 : 2),
                                 ROLE_VISITED, share->bytes, survey->bytes);
        if (is_wide) {
            put(area, end, y, ROLE_PLAIN,
                text_format("%4.0f%%", 100 * (double)share->bytes / (double)survey->bytes).s);
            put_right(area, 29, y, ROLE_PLAIN, text_of_count(share->keys).s);
            put_right(area, 40, y, ROLE_PLAIN, text_size(share->bytes / share->keys).s);
        }
    }
    if (shown < survey->share_count) {
        put(area, 1, top + (int)shown, ROLE_MUTED,
            SAY(scene->language, MSG_MORE_KINDS, survey->share_count - shown).s);
    }
}

void draw_largest(const Scene *scene, Area area) {
    const Ranking *const ranking = &survey_in(scene)->largest;
    area = draw_chart_frame(scene, area, scene_words(scene, MSG_LARGEST_TITLE));
    if (ranking->count == 0) {
        draw_nothing(area, scene_words(scene, MSG_NOTHING_LOADED));
        return;
    }
    const bool is_wide = area.width >= CHART_WIDE_FROM;
    const int name_width = is_wide ? area.width * 3 / 10 : area.width / 2 - 2;
    const int size_end = name_width + (is_wide ? 40 : 10);
    const int top = is_wide ? 2 : 0;
    if (is_wide) {
        put(area, 1, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_KEY));
        put(area, name_width + 2, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_TYPE));
        put(area, name_width + 9, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_ENCODING));
        put_right(area, size_end - 11, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_LENGTH));
        put_right(area, size_end, 0, ROLE_MUTED, scene_words(scene, MSG_HEAD_MEMORY));
    }
    for (size_t i = 0; i < ranking->count && top + (int)i < area.height; i++) {
        const SurveyedKey *const key = &ranking->of[i];
        const int y = top + (int)i;
        put(area, 1, y, ROLE_PLAIN, surveyed_name(scene, key, name_width).s);
        put_right(area, size_end, y, ROLE_STRONG, text_size(key->bytes).s);
        draw_bar(area, size_end + 1, y, area.width - size_end - 2, ROLE_VISITED, key->bytes,
                 ranking->of[0].bytes);
        if (is_wide) {
            draw_kind(area, name_width + 2, y, key->type, key->encoding);
            put_right(area, size_end - 11, y, ROLE_PLAIN, text_of_count(key->count).s);
        }
    }
}
