/* The same deadlines in the server's own ways and in the three timers, with the scores so far. */
#include "subjects/timers/race.h"

#include "pictures/pictures.h"
#include "subjects/expiry/sweep.h"
#include "subjects/ordered/in_play.h"
#include "subjects/timers/timer_marks.h"

enum {
    SCORE_ROWS = 5,
    LABEL_WIDTH = 24,
    COLUMN_WIDTH_MAX = 18,
    FULL_HEIGHT = 15 /* a pane this tall can hold a whole picture */
};

static bool has_windows(const World *world) {
    return world->options.profile->field_expiry == FIELDS_IN_WINDOWS;
}

/* A timer's step names a field, and the hash to show is that field's. */
static Scene on_hash_in_play(const Scene *scene) {
    Scene turned = *scene;
    for (TimerKind kind = TIMER_HEAP; kind <= TIMER_TIERED; kind++) {
        const Timer *const timer = timer_in_play(scene, kind);
        if (timer != NULL && scene->world->stage.shown_key.length == 0) {
            turned.key = shadow_owner(timer, kind).key;
        }
    }
    turned.value = db_peek(scene->ctx, scene->db, turned.key);
    if (turned.value == NULL || object_timers(turned.value) == NULL) {
        const FieldCosts *const costs = &scene->world->field_costs;
        turned.db = &scene->world->engine.dbs[costs->current_db];
        turned.key = buffer_bytes(&costs->current);
        turned.value = db_peek(scene->ctx, turned.db, turned.key);
    }
    return turned;
}

static void draw_own_timer(const Scene *scene, Area area) {
    const Scene turned = on_hash_in_play(scene);
    (has_windows(scene->world) ? draw_windows : draw_ebuckets)(&turned, area);
}

static void draw_own_timer_small(const Scene *scene, Area area) {
    const Scene turned = on_hash_in_play(scene);
    if (has_windows(scene->world)) {
        draw_windows_small(&turned, volatile_set_in_scene(&turned), area);
    } else {
        draw_ebuckets_small(&turned, ebuckets_in_scene(&turned), area);
    }
}

typedef struct {
    Rival rival;
    Message name;
    int full_width;
    void (*full)(const Scene *scene, Area area);
    void (*small)(const Scene *scene, Area area);
} Pane;

static const Pane PANES[RIVAL_COUNT] = {
    {RIVAL_SWEEP, MSG_RIVAL_SWEEP, 76, draw_sweep, draw_sweep_small},
    {RIVAL_FIELDS, MSG_RIVAL_EBUCKETS, 76, draw_own_timer, draw_own_timer_small},
    {RIVAL_HEAP, MSG_RIVAL_HEAP, 76, draw_heap, draw_heap_small},
    {RIVAL_WHEEL, MSG_RIVAL_WHEEL, 66, draw_wheel, draw_wheel_small},
    {RIVAL_TIERED, MSG_RIVAL_TIERED, 68, draw_tiered, draw_tiered_small},
};

static Rivals rivals_offered(const World *world) {
    const Rivals all = rival_bit(RIVAL_COUNT) - 1;
    return world->options.profile->field_expiry == FIELDS_NEVER_EXPIRE
               ? all & ~rival_bit(RIVAL_FIELDS)
               : all;
}

static bool is_among(const Pane *pane, Rivals rivals) {
    return (rivals & rival_bit(pane->rival)) != 0;
}

static size_t number_of(const World *world, const Pane *pane) {
    size_t number = 0;
    for (const Pane *counted = PANES; counted <= pane; counted++) {
        number += is_among(counted, rivals_offered(world)) ? 1 : 0;
    }
    return number;
}

Rivals rivals_shown(const World *world, Rivals chosen) {
    const Rivals asked = (chosen != 0 ? chosen : world->stage.rivals) & rivals_offered(world);
    const Rivals own =
        world->shadow.have_run != 0 ? world->shadow.have_run : rival_bit(RIVAL_SWEEP);
    const Rivals wheel = rivals_count(own) == 1 ? rival_bit(RIVAL_WHEEL) : 0;
    return asked != 0 ? asked : own | rival_bit(RIVAL_HEAP) | wheel | rival_bit(RIVAL_TIERED);
}

Rivals rivals_toggle(const World *world, Rivals chosen, size_t number) {
    const Rivals before = rivals_shown(world, chosen);
    Rivals toggled = 0;
    for (const Pane *pane = PANES; pane < PANES + RIVAL_COUNT; pane++) {
        toggled |= number_of(world, pane) == number ? rival_bit(pane->rival) : 0;
    }
    toggled &= rivals_offered(world);
    Rivals after = before ^ toggled;
    if (rivals_count(after) > RIVALS_SHOWN_MAX) { /* a wheel makes room */
        after &= ~rival_bit(toggled == rival_bit(RIVAL_WHEEL) ? RIVAL_TIERED : RIVAL_WHEEL);
    }
    return after == 0 ? before : after;
}

/* The first field's fate, as in each of its rivals. */
bool race_stops_at(const Watching *watching) {
    const Moment *const moment = watching->moment;
    return watching->pinned == PICTURE_RACE && moment->event->kind == EVENT_FIELD_EXPIRE &&
           moment->ordinal == 1;
}

/* While a dead key is still held, the worst may be yet to come. */
static Text lateness(const Scene *scene, const Score *score) {
    if (score->dead_held > 0) {
        const int64_t least = score->longest_held_ms > score->worst_late_ms ? score->longest_held_ms
                                                                            : score->worst_late_ms;
        return text_format("≥ %s", text_span(least).s);
    }
    return score->released == 0 ? text_of_string(scene_words(scene, MSG_SCORE_NONE_YET))
                                : text_span(score->worst_late_ms);
}

static Text heading_in(const World *world, const Pane *pane, Language language) {
    const bool is_valkeys = pane->rival == RIVAL_FIELDS && has_windows(world);
    return text_format("%zu %s", number_of(world, pane),
                       message(language, is_valkeys ? MSG_RIVAL_WINDOWS : pane->name));
}

static Text heading_of(const Scene *scene, const Pane *pane) {
    return heading_in(scene->world, pane, scene->language);
}

Text rival_heading(const World *world, size_t number, Language language) {
    for (const Pane *pane = PANES; pane < PANES + RIVAL_COUNT; pane++) {
        if (number_of(world, pane) == number) {
            return heading_in(world, pane, language);
        }
    }
    return (Text){""};
}

static void draw_score(const Scene *scene, const Pane *pane, Area area, int end) {
    const World *const world = scene->world;
    Score score = shadow_score(&world->shadow, pane->rival, world_ms(world));
    if (pane->rival == RIVAL_FIELDS) {
        const FieldCost cost = field_costs_total(&world->field_costs, &world->engine);
        score.work = cost.work;
        score.bytes = cost.bytes;
    }
    put_right(area, end + 1, 0, ROLE_STRONG, text_format(" %s ", heading_of(scene, pane).s).s);
    put_right(area, end, 1, score.dead_held > 0 ? ROLE_DEAD : ROLE_PLAIN,
              text_of_count(score.dead_held).s);
    put_right(area, end, 2, ROLE_PLAIN, lateness(scene, &score).s);
    put_right(area, end, 3, ROLE_PLAIN, text_number(score.work).s);
    put_right(area, end, 4, ROLE_PLAIN, text_of_count(score.bytes).s);
}

/* With both kinds of deadline, the timers have more to do than either of the server's ways. */
static Text corner_text(const Scene *scene, Rivals shown) {
    if (rivals_count(scene->world->shadow.have_run) > 1) {
        return text_of_string(scene_words(scene, MSG_TIMERS_HAVE_BOTH));
    }
    Text hidden = {""};
    for (const Pane *pane = PANES; pane < PANES + RIVAL_COUNT; pane++) {
        if (is_among(pane, rivals_offered(scene->world) & ~shown)) {
            text_append(
                &hidden,
                text_format(hidden.s[0] == '\0' ? "%s" : " %s", heading_of(scene, pane).s).s);
        }
    }
    return hidden.s[0] == '\0' ? hidden : SAY(scene->language, MSG_RIVALS_HIDDEN, hidden);
}

static void draw_scores(const Scene *scene, Rivals shown, Area area) {
    static const Message LABELS[] = {MSG_SCORE_DEAD, MSG_SCORE_LATE, MSG_SCORE_WORK,
                                     MSG_SCORE_BYTES};
    for (size_t row = 0; row < COUNT_OF(LABELS); row++) {
        put(area, 1, 1 + (int)row, ROLE_PLAIN, scene_words(scene, LABELS[row]));
    }
    const int width = min_int((area.width - LABEL_WIDTH - 1) / RIVALS_SHOWN_MAX, COLUMN_WIDTH_MAX);
    int end = LABEL_WIDTH + (RIVALS_SHOWN_MAX - rivals_count(shown)) * width;
    const Text corner = corner_text(scene, shown);
    put_run(area, 0, 0, corner.s[0] == '\0' ? 0 : end + width, ROLE_PLAIN, " ");
    put(area_part(area, 0, 0, end + 2, 1), 1, 0, ROLE_MUTED, corner.s);
    for (const Pane *pane = PANES; pane < PANES + RIVAL_COUNT; pane++) {
        if (is_among(pane, shown)) {
            end += width;
            draw_score(scene, pane, area, end);
        }
    }
}

/* Two abreast. Of an odd number, the first has a row to itself. */
static Area pane_area(Area area, int index, int count) {
    const int place = index + count % 2;
    const int top = count > 2 ? area.height - area.height / 2 : area.height;
    const bool is_alone = count % 2 == 1 && index == 0;
    const int width = is_alone ? area.width : area.width / 2;
    return area_part(area, is_alone ? 0 : place % 2 * width, place / 2 * top, width,
                     place < 2 ? top : area.height - top);
}

void draw_race_among(const Scene *scene, Rivals chosen, Area area) {
    const Rivals shown = rivals_shown(scene->world, chosen);
    /* The scores go on top, away from the sentence, in a frame that the panes close. */
    const Area panes = area_part(area, 0, SCORE_ROWS, area.width, area.height - SCORE_ROWS);
    draw_frame(area_part(area, 0, 0, area.width / 2 * 2, SCORE_ROWS + 1), "");
    draw_scores(scene, shown, area_part(area, 1, 0, area.width - 2, SCORE_ROWS));
    int index = 0;
    for (const Pane *pane = PANES; pane < PANES + RIVAL_COUNT; pane++) {
        if (is_among(pane, shown)) {
            const Area own = pane_area(panes, index++, rivals_count(shown));
            const bool is_full = own.width >= pane->full_width && own.height >= FULL_HEIGHT;
            (is_full ? pane->full : pane->small)(scene, own);
        }
    }
}

void draw_race(const Scene *scene, Area area) {
    draw_race_among(scene, 0, area);
}

bool race_has_subject(const Scene *scene) {
    return heap_has_subject(scene);
}
