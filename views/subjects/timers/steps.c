/* The steps of the heap and the wheels that the sweep is compared with. */
#include "subjects/stop_rules.h"
#include "subjects/timers/race.h"

static TimerKind timer_of(const Event *event) {
    switch (event->kind) {
    case EVENT_TIMER_ADD:
        return event->timer_add.timer;
    case EVENT_TIMER_MOVE:
        return event->timer_move.timer;
    case EVENT_TIMER_CANCEL:
        return event->timer_cancel.timer;
    default:
        return event->timer_fire.timer;
    }
}

static Picture picture_of_timer(const Moment *moment) {
    static const Picture PICTURES[] = {PICTURE_HEAP, PICTURE_WHEEL, PICTURE_TIERED};
    return PICTURES[timer_of(moment->event)];
}

/* The race shows the first key's fate in each structure. */
static bool stops_at_firing(const Watching *watching) {
    const World *const world = watching->moment->world;
    const Rival rival = (Rival)watching->moment->event->timer_fire.timer;
    return stops_if_chosen(watching) ||
           (watching->pinned == PICTURE_RACE && world->shadow.scores[rival].released == 1 &&
            (rivals_shown(world, 0) & rival_bit(rival)) != 0);
}

static CodeLine code_of_firing(const Event *event) {
    return event->timer_fire.timer == TIMER_HEAP ? (CodeLine){MSG_CODE_HEAP, 2}
                                                 : (CodeLine){MSG_CODE_WHEEL, 5};
}

static void name_due_time(Wording *w, const Moment *moment) {
    const Fields fields = event_fields(moment->event);
    const Field *const due = fields_find(&fields, bytes_of("due_ms"));
    if (due != NULL) {
        w->first = text_instant(due->integer);
    }
}

static void word_placing(Wording *w, const Moment *moment) {
    const Event *const e = moment->event;
    const uint64_t level = e->kind == EVENT_TIMER_ADD ? e->timer_add.level : e->timer_move.level;
    name_due_time(w, moment);
    prefer(w, timer_of(e) == TIMER_WHEEL, MSG_WHEEL_PLACES);
    prefer(w, timer_of(e) == TIMER_TIERED,
           level > moment->world->shadow.tiered.level_count ? MSG_TIERED_BEYOND
                                                            : MSG_TIERED_PLACES);
}

static void word_timer_cancel(Wording *w, const Moment *moment) {
    name_due_time(w, moment);
    prefer(w, moment->event->timer_cancel.timer == TIMER_HEAP, MSG_HEAP_CANCELS);
}

static void word_timer_fire(Wording *w, const Moment *moment) {
    const struct timer_fire_event *const e = &moment->event->timer_fire;
    name_due_time(w, moment);
    prefer(w, e->timer == TIMER_WHEEL, MSG_WHEEL_FIRES);
    prefer(w, e->timer == TIMER_TIERED, MSG_TIERED_FIRES);
}

static void word_heap_swap(Wording *w, const Moment *moment) {
    const struct heap_swap_event *const e = &moment->event->heap_swap;
    name_due_time(w, moment);
    w->second = text_instant(e->other_ms);
    prefer(w, e->to > e->from, MSG_HEAP_SINKS);
}

static void word_heap_sleep(Wording *w, const Moment *moment) {
    name_due_time(w, moment);
    prefer(w, moment->event->heap_sleep.woken, MSG_HEAP_WOKEN);
}

const Step STEP_TIMER_ADD = {
    .picture_for = picture_of_timer, .stops = stops_if_chosen, .word = word_placing};
const Step STEP_TIMER_MOVE = {
    .picture_for = picture_of_timer, .stops = stops_if_chosen, .word = word_placing};
const Step STEP_TIMER_CANCEL = {
    .picture_for = picture_of_timer, .stops = stops_if_chosen, .word = word_timer_cancel};
const Step STEP_TIMER_FIRE = {.picture_for = picture_of_timer,
                              .stops = stops_at_firing,
                              .word = word_timer_fire,
                              .code_for = code_of_firing};
const Step STEP_HEAP_FILL = {.picture = PICTURE_HEAP,
                             .stops = stops_if_chosen,
                             .word = name_due_time,
                             .code = {MSG_CODE_HEAP, 3}};
const Step STEP_HEAP_SWAP = {.picture = PICTURE_HEAP,
                             .stops = stops_if_chosen,
                             .word = word_heap_swap,
                             .code = {MSG_CODE_HEAP, 4}};
const Step STEP_HEAP_SLEEP = {.picture = PICTURE_HEAP,
                              .stops = stops_if_chosen,
                              .word = word_heap_sleep,
                              .code = {MSG_CODE_HEAP, 1}};
const Step STEP_WHEEL_LAP = {.picture = PICTURE_WHEEL,
                             .stops = stops_if_chosen,
                             .word = name_due_time,
                             .code = {MSG_CODE_WHEEL, 3}};
const Step STEP_TIERED_DESCEND = {.picture = PICTURE_TIERED,
                                  .stops = stops_if_chosen,
                                  .word = name_due_time,
                                  .code = {MSG_CODE_WHEEL, 4}};
