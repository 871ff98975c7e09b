/* Each side is drawn by the usual pictures, from its own timeline. The sentence picks which. */
#include "diff/diff_screen.h"

#include "canvas/caption.h"
#include "diff/reason.h"
#include "diff/whole_title.h"
#include "pictures/pictures.h"
#include "player/heading.h"
#include "player/screen.h"

enum {
    FACET_ROWS_MAX = 5,
    SENTENCE_ROWS_MIN = 3 /* so that the pictures keep their size from one input to the next */
};

/* The first of these that has a subject shows a sight. PICTURE_AUTO ends a row. */
static const Picture SIGHTS[][3] = {
    [SIGHT_AT_REST] = {PICTURE_AUTO},
    [SIGHT_VALUE] = {PICTURE_BYTES, PICTURE_AUTO},
    [SIGHT_OBJECT] = {PICTURE_OBJECT, PICTURE_BYTES, PICTURE_AUTO},
    [SIGHT_TABLE] = {PICTURE_CACHELINE, PICTURE_REHASH, PICTURE_AUTO},
    [SIGHT_FIELDS] = {PICTURE_FIELDS, PICTURE_BYTES, PICTURE_AUTO},
    [SIGHT_KEYS] = {PICTURE_KEYSPACE, PICTURE_AUTO},
};

typedef struct {
    const Comparison *comparison;
    const Playback *playback;
    const Outcome *outcome;
    Language language;
    Sight sight;
    Area area;
    Trace trace;
} Painter;

static Scene scene_of(const Painter *painter, const Moment *moment, Picture picture) {
    Scene scene =
        scene_at(moment, &painter->trace, &painter->playback->timeline, painter->language, picture);
    const Bytes key = label_bytes(&painter->outcome->key);
    if (scene.value == NULL && painter->outcome->held.exists && picture != PICTURE_AUTO) {
        scene_turn_to_key(&scene, key); /* as RENAME has left it */
        scene.picture = picture == PICTURE_BYTES ? scene.picture : picture;
    }
    return scene;
}

static bool paint_side(void *user, const Moment *moment) {
    Painter *const painter = user;
    trace_follow(&painter->trace, moment->event);
    if (moment->step != painter->playback->step) {
        return true;
    }
    Picture picture = painter->comparison->wanted;
    const bool is_mechanism = picture_of_event(moment) != PICTURE_AUTO;
    for (size_t i = 0;
         picture == PICTURE_AUTO && !is_mechanism && SIGHTS[painter->sight][i] != PICTURE_AUTO;
         i++) {
        const Scene scene = scene_of(painter, moment, SIGHTS[painter->sight][i]);
        picture = picture_has_subject(&scene, scene.picture) ? SIGHTS[painter->sight][i] : picture;
    }
    const Scene scene = scene_of(painter, moment, picture);
    draw_picture_with_whole_title(&scene, painter->area);
    return true;
}

/* A cascade, a rehash or the freeing of a field is seen best as it happens, and all else once the
 * input is done. */
static void go_to_best_step(const Comparison *comparison, size_t side, Sight sight) {
    Playback *const playback = comparison->sides[side].playback;
    const Outcome *const outcome = comparison_outcome(comparison, side, comparison->at);
    int64_t step = playback->timeline.entries[comparison->at].last_step;
    if (sight == SIGHT_VALUE && outcome->cascade_step > 0) {
        step = outcome->cascade_step;
    } else if (sight == SIGHT_TABLE && outcome->table_step > 0) {
        step = outcome->table_step;
    } else if (sight == SIGHT_FIELDS && outcome->field_step > 0) {
        step = outcome->field_step;
    }
    if (step != playback->step) {
        playback_go_to(playback, step);
    }
}

/* The reply, and each facet that differs. Returns the rows that they need. */
static int draw_facets(const Comparison *comparison, size_t side, Language language, Area area) {
    const Outcome *const outcome = comparison_outcome(comparison, side, comparison->at);
    const bool lacks = comparison_differs(comparison, comparison->at, FACET_LACK);
    int y = 0;
    for (Facet facet = FACET_REPLY; facet < (lacks ? FACET_LACK : FACET_COUNT); facet++) {
        const bool differs = comparison_differs(comparison, comparison->at, facet);
        if (!differs && (facet != FACET_REPLY || outcome->reply == NULL)) {
            continue;
        }
        const Text name = text_format(differs ? "[%s]" : "%s:", facet_name(facet, language));
        const int x = text_width(name.s) + 1;
        Text room;
        const Bytes words = bytes_of(facet_text(outcome, facet, language, &room));
        const Text joined = on_one_line(words);
        const bool is_list = facet == FACET_REPLY && outcome->reply != NULL;
        const Bytes shown = is_list ? bytes_of(joined.s) : words;
        put(area, 0, y, differs ? ROLE_CHANGED : ROLE_MUTED, name.s);
        draw_paragraph(area_part(area, x, y, area.width - x, area.height - y), ROLE_PLAIN, shown);
        y += text_wrapped_height(shown, max_int(area.width - x, 1));
    }
    return y;
}

void draw_comparison(Comparison *comparison, Language language, Area area) {
    const Input *const input = comparison_input(comparison, comparison->at);
    const Reason reason = reason_at(comparison, comparison->at, language);
    const Bytes sentence = bytes_of(input_acts(input) ? reason.sentence.s : "");
    const int half = area.width / 2;
    const int sentence_rows = min_int(
        max_int(text_wrapped_height(sentence, area.width - 2), SENTENCE_ROWS_MIN), area.height / 4);
    int facet_rows = 2;
    for (size_t side = 0; side < 2; side++) { /* an area with no height only measures */
        facet_rows = max_int(facet_rows, draw_facets(comparison, side, language,
                                                     area_part(area, 0, 0, half - 2, 0)));
    }
    facet_rows = min_int(facet_rows, min_int(FACET_ROWS_MAX, area.height / 5));
    const int bottom = area.height - 1 - rows_for_words(area, sentence_rows);
    if (input_acts(input)) {
        put_bytes(area, put(area, 1, 1, ROLE_MUTED, "> "), 1, ROLE_STRONG, input->text);
    }
    for (size_t side = 0; side < 2; side++) {
        const Area column = area_part(area, (int)side * half, 2, half, bottom - 2);
        Playback *const playback = comparison->sides[side].playback;
        go_to_best_step(comparison, side, reason.sight);
        Painter painter = {.comparison = comparison,
                           .playback = playback,
                           .outcome = comparison_outcome(comparison, side, comparison->at),
                           .language = language,
                           .sight = reason.sight,
                           .area = area_part(column, 0, 1, half, column.height - 1 - facet_rows)};
        put_centred(column, half / 2, 0, ROLE_ACCENT, painter.outcome->profile->title);
        timeline_scan(&playback->timeline, playback->step - TRACE_STEPS, playback->step, paint_side,
                      &painter);
        draw_facets(comparison, side, language,
                    area_part(column, 1, column.height - facet_rows, half - 2, facet_rows));
    }
    draw_words(area_part(area, 1, bottom, area.width - 2, sentence_rows), ROLE_STRONG, sentence);
}

void comparison_turn_picture(Comparison *comparison, Direction direction) {
    const Sight sight = reason_at(comparison, comparison->at, ENGLISH).sight;
    go_to_best_step(comparison, 0, sight);
    go_to_best_step(comparison, 1, sight);
    Picture picture = comparison->wanted;
    do {
        picture = (Picture)(((int)picture + PICTURE_COUNT + direction) % PICTURE_COUNT);
    } while (!playback_place(comparison->sides[0].playback)->has_subject[picture] &&
             !playback_place(comparison->sides[1].playback)->has_subject[picture]);
    comparison->wanted = picture;
}

static void draw(void *self, Language language, Area area) {
    Comparison *const comparison = self;
    const size_t line = comparison_input(comparison, comparison->at)->line;
    Text status = SAY(language, comparison->count == 0 ? MSG_DIFF_NOWHERE : MSG_DIFF_NOT_HERE,
                      comparison->count);
    if (comparison_parts_at(comparison, comparison->at)) {
        status = SAY(language, MSG_DIFF_NUMBER, comparison_rank(comparison, comparison->at) + 1,
                     comparison->count);
    }
    draw_title_bar(area, SAY(language, MSG_DIFF_PLACE, comparison->title, line).s, status.s);
    draw_comparison(comparison, language, area);
    draw_keys(area, message(language, MSG_KEYS_DIFF));
}

static void press(void *self, Key key) {
    Comparison *const comparison = self;
    if (key == PRESS_RIGHT || key == ' ' || key == PRESS_PAGE_DOWN || key == PRESS_DOWN) {
        comparison_move(comparison, comparison->at, FORWARD, key != PRESS_DOWN);
    } else if (key == PRESS_LEFT || key == PRESS_PAGE_UP || key == PRESS_UP) {
        comparison_move(comparison, comparison->at, BACKWARD, key != PRESS_UP);
    } else if (key == PRESS_HOME) {
        comparison_move(comparison, SIZE_MAX, FORWARD, false);
    } else if (key == PRESS_END) {
        comparison_move(comparison, comparison_length(comparison), BACKWARD, false);
    } else if (key == PRESS_TAB || key == PRESS_BACK_TAB) {
        comparison_turn_picture(comparison, key == PRESS_TAB ? FORWARD : BACKWARD);
    }
}

Activity comparison_activity(Comparison *comparison) {
    comparison_move(comparison, SIZE_MAX, FORWARD, comparison->count > 0);
    return (Activity){comparison, press, draw, MSG_HELP_DIFF, NULL, NULL};
}
