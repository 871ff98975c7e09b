/* Each side is drawn by the usual pictures, from its own timeline. */
#include "diff/diff_screen.h"

#include "pictures/pictures.h"
#include "player/screen.h"

enum {
    WORDS_ROWS = 4
};

typedef struct {
    const Playback *playback;
    Language language;
    bool about_value;
    Area area;
    Trace trace;
} Side;

static bool paint_side(void *user, const Moment *moment) {
    Side *const side = user;
    const Playback *const playback = side->playback;
    trace_follow(&side->trace, moment->event);
    if (moment->step == playback->step) {
        const bool to_value = side->about_value && playback->wanted == PICTURE_AUTO &&
                              picture_of_event(moment) == PICTURE_AUTO;
        const Scene scene = scene_at(moment, &side->trace, &playback->timeline, side->language,
                                     to_value ? PICTURE_BYTES : playback->wanted);
        draw_picture(&scene, side->area);
    }
    return true;
}

static void draw_facets(const Difference *difference, size_t side, Language language, Area area) {
    int y = 0;
    for (Facet facet = FACET_REPLY; facet < FACET_COUNT; facet++) {
        if (difference->differs[facet]) {
            const int x =
                put(area, 0, y, ROLE_CHANGED, text_format("[%s]", facet_name(facet, language)).s) +
                1;
            const Bytes words = bytes_of(facet_text(&difference->sides[side], facet, language));
            y += draw_paragraph(area_part(area, x, y, area.width, area.height), ROLE_PLAIN, words);
        }
    }
}

static void draw_side(Comparison *comparison, size_t index, Language language, Area area) {
    Playback *const playback = comparison->sides[index];
    const Difference *const difference = comparison_difference(comparison);
    put_centred(area, area.width / 2, 0, ROLE_ACCENT, comparison_profile(comparison, index)->title);
    Side side = {playback,
                 language,
                 difference != NULL && !difference->differs[FACET_KEYS],
                 area_part(area, 0, 1, area.width, area.height - 1 - WORDS_ROWS),
                 {.length = 0}};
    timeline_scan(&playback->timeline, playback->step - TRACE_STEPS, playback->step, paint_side,
                  &side);
    const Area words = area_part(area, 1, area.height - WORDS_ROWS, area.width - 2, WORDS_ROWS);
    const char *const reply = playback->timeline.entries[comparison->at].reply;
    if (difference != NULL) {
        draw_facets(difference, index, language, words);
    } else if (reply != NULL) {
        draw_paragraph(words, ROLE_MUTED, bytes_of(reply));
    }
}

static void draw(void *self, Language language, Area area) {
    Comparison *const comparison = self;
    const Difference *const difference = comparison_difference(comparison);
    const Input *const input = comparison_input(comparison, comparison->at);
    Text status = SAY(language, comparison->count == 0 ? MSG_DIFF_NOWHERE : MSG_DIFF_NOT_HERE,
                      comparison->count);
    if (difference != NULL) {
        status = SAY(language, MSG_DIFF_NUMBER, (size_t)(difference - comparison->differences) + 1,
                     comparison->count);
    }
    draw_title_bar(area, comparison->sides[0]->title.s, status.s);
    if (input_acts(input)) {
        put_bytes(area, put(area, 1, 1, ROLE_MUTED, text_format("%zu > ", input->line).s), 1,
                  ROLE_STRONG, input->text);
    }
    for (size_t side = 0; side < 2; side++) {
        draw_side(
            comparison, side, language,
            area_part(area, (int)side * (area.width / 2), 2, area.width / 2, area.height - 3));
    }
    draw_keys(area, message(language, MSG_KEYS_DIFF));
}

static void press(void *self, Key key) {
    Comparison *const comparison = self;
    if (key == PRESS_RIGHT || key == ' ' || key == PRESS_PAGE_DOWN || key == PRESS_DOWN) {
        comparison_move(comparison, FORWARD, key != PRESS_DOWN);
    } else if (key == PRESS_LEFT || key == PRESS_PAGE_UP || key == PRESS_UP) {
        comparison_move(comparison, BACKWARD, key != PRESS_UP);
    } else if (key == PRESS_HOME || key == PRESS_END) {
        const size_t at = comparison->at;
        comparison->at = key == PRESS_HOME ? SIZE_MAX : comparison->sides[0]->timeline.count;
        comparison_move(comparison, key == PRESS_HOME ? FORWARD : BACKWARD, false);
        comparison->at =
            comparison->at < comparison->sides[0]->timeline.count ? comparison->at : at;
    } else if (key == PRESS_TAB || key == PRESS_BACK_TAB) {
        playback_turn_picture(comparison->sides[0], key == PRESS_TAB ? FORWARD : BACKWARD);
        comparison->sides[1]->wanted = comparison->sides[0]->wanted;
    }
}

Activity comparison_activity(Comparison *comparison) {
    return (Activity){comparison, press, draw, MSG_HELP_DIFF, NULL, NULL};
}
