/* The steps of deadlines, lazy expiry and the sweep. */
#include "subjects/stop_rules.h"
#include "types/keyed.h"

static bool deadline_is_in_object(const Moment *moment) {
    return objects_hold_keys(moment->world->options.profile);
}

static bool is_persist(const Moment *moment) {
    const Command *const command = moment->world->request.command;
    return command != NULL && command->handler == command_persist;
}

static Picture picture_of_delete(const Moment *moment) {
    return moment->event->expire_delete.by == EXPIRED_LAZY ? PICTURE_KEYSPACE : PICTURE_SWEEP;
}

static CodeLine code_of_delete(const Event *event) {
    return (CodeLine){event->expire_delete.by == EXPIRED_LAZY ? MSG_CODE_LAZY : MSG_CODE_SWEEP, 3};
}

/* With a picture chosen, a sweep that leaves dead keys behind is worth seeing, though it frees
 * none. */
static bool leaves_dead_keys(const Watching *watching) {
    const World *const world = watching->moment->world;
    return watching->pinned != PICTURE_AUTO &&
           shadow_score(&world->shadow, RIVAL_SWEEP, world_ms(world)).dead_held > 0;
}

static bool stops_at_deadline(const Watching *watching) {
    return stops_a_few_times(watching) || is_guest_in(watching, PICTURE_OBJECT);
}

/* A key that is deleted or renamed loses its deadline too, which is no news about its block. */
static bool stops_at_clear(const Watching *watching) {
    return stops_a_few_times(watching) ||
           (is_persist(watching->moment) && is_guest_in(watching, PICTURE_OBJECT));
}

static bool stops_at_delete(const Watching *watching) {
    const Moment *const moment = watching->moment;
    if (watching->pinned == PICTURE_RACE) {
        return moment->ordinal == 1; /* the first key's fate, as in each of its rivals */
    }
    return is_guest_in(watching, PICTURE_KEYSPACE) || is_guest_in(watching, PICTURE_OBJECT) ||
           (stops_a_few_times(watching) &&
            (watching->own != PICTURE_SWEEP || moment->ordinal < A_FEW));
}

static bool stops_at_fast_cycle(const Watching *watching) {
    return is_in_sight(watching) && watching->moment->event->cycle_start.fast &&
           world_seen(watching->moment->world, EVENT_CYCLE_END) < A_FEW;
}

/* When every key is dead, one round says it all. */
static bool stops_at_early_round(const Watching *watching) {
    const SweepRound *const round = &watching->moment->world->engine.sweep.round;
    return is_in_sight(watching) && round->expired > 0 &&
           round->number <= (round->expired == round->sampled ? 1 : A_FEW);
}

/* The first is a stop of its own, so that a class can predict what follows. A later round is seen
 * once, with its verdict. */
static bool stops_at_round(const Watching *watching) {
    const Engine *const engine = &watching->moment->world->engine;
    const SweepRound *const round = &engine->sweep.round;
    if (round->number > 1) {
        return false;
    }
    if (round->sampled == 0 || sweep_repeats_after(&engine->ctx, round)) {
        return stops_at_early_round(watching);
    }
    return is_in_sight(watching) && (round->expired > 0 || leaves_dead_keys(watching));
}

/* In the race, this is one stop a tick for as long as there is a score to watch. */
static bool stops_at_cycle_end(const Watching *watching) {
    return (is_in_sight(watching) || watching->pinned == PICTURE_RACE) &&
           (watching->moment->event->cycle_end.expired > 0 || leaves_dead_keys(watching));
}

static Text micro_span(int64_t us) {
    return text_format("%.3g ms", (double)us / 1000);
}

static void word_deadline_set(Wording *w, const Moment *moment) {
    w->first = text_span(moment->event->deadline_set.in_ms);
    prefer(w, deadline_is_in_object(moment), MSG_DEADLINE_IN_BLOCK);
}

static void word_deadline_clear(Wording *w, const Moment *moment) {
    prefer(w, deadline_is_in_object(moment) && is_persist(moment), MSG_DEADLINE_ROOM_STAYS);
}

static void word_expire_hide(Wording *w, const Moment *moment) {
    w->first = text_span(moment->event->expire_hide.late_ms);
}

static void word_expire_delete(Wording *w, const Moment *moment) {
    const struct expire_delete_event *const e = &moment->event->expire_delete;
    w->first = text_span(e->late_ms);
    prefer(w, deadline_is_in_object(moment), MSG_DEAD_IN_BLOCK);
    prefer(w, e->by == EXPIRED_ACTIVE,
           moment->world->engine.ctx.profile->sweep == SWEEP_AT_RANDOM ? MSG_SWEPT_AT_RANDOM
                                                                       : MSG_SWEPT);
}

static void word_cycle_start(Wording *w, const Moment *moment) {
    const struct cycle_start_event *const e = &moment->event->cycle_start;
    w->first = micro_span(e->budget_us);
    prefer(w, e->fast, MSG_FAST_CYCLE);
}

static void word_expire_sample(Wording *w, const Moment *moment) {
    prefer(w, moment->event->expire_sample.dead, MSG_SAMPLE_DEAD);
}

static void word_expire_repeat(Wording *w, const Moment *moment) {
    prefer(w, moment->event->expire_repeat.sampled == 0, MSG_ROUND_SAW_NOTHING);
}

static void word_cycle_end(Wording *w, const Moment *moment) {
    const struct cycle_end_event *const e = &moment->event->cycle_end;
    static const Message ENDINGS[] = {MSG_WHY_CYCLE_END, MSG_CYCLE_OUT_OF_TIME, MSG_CYCLE_EMPTIED,
                                      MSG_CYCLE_TOO_SPARSE};
    w->first = micro_span(e->spent_us);
    w->id = ENDINGS[e->reason];
}

const Step STEP_DEADLINE_SET = {
    .picture = PICTURE_KEYSPACE, .stops = stops_at_deadline, .word = word_deadline_set};
const Step STEP_DEADLINE_CLEAR = {
    .picture = PICTURE_KEYSPACE, .stops = stops_at_clear, .word = word_deadline_clear};
const Step STEP_EXPIRE_HIDE = {
    .picture = PICTURE_KEYSPACE, .stops = stops_a_few_times, .word = word_expire_hide, .news = 4};
const Step STEP_EXPIRE_DELETE = {.picture_for = picture_of_delete,
                                 .key_mark = marks_key_leaving,
                                 .stops = stops_at_delete,
                                 .word = word_expire_delete,
                                 .code_for = code_of_delete,
                                 .news = 3};
const Step STEP_CYCLE_START = {.picture = PICTURE_SWEEP,
                               .stops = stops_at_fast_cycle,
                               .word = word_cycle_start,
                               .code = {MSG_CODE_SWEEP, 1}};
const Step STEP_EXPIRE_SAMPLE = {
    .picture = PICTURE_SWEEP, .word = word_expire_sample, .code = {MSG_CODE_SWEEP, 2}};
const Step STEP_EXPIRE_ROUND = {
    .picture = PICTURE_SWEEP, .stops = stops_at_round, .code = {MSG_CODE_SWEEP, 4}};
const Step STEP_EXPIRE_DECIDE = {.picture = PICTURE_SWEEP, .code = {MSG_CODE_SWEEP, 5}};
const Step STEP_EXPIRE_REPEAT = {.picture = PICTURE_SWEEP,
                                 .stops = stops_at_early_round,
                                 .word = word_expire_repeat,
                                 .code = {MSG_CODE_SWEEP, 5}};
const Step STEP_CYCLE_END = {.picture = PICTURE_SWEEP,
                             .stops = stops_at_cycle_end,
                             .word = word_cycle_end,
                             .code = {MSG_CODE_SWEEP, 6}};
