/* The steps of clients: blocking, transactions, the event loop and a cache's traffic. */
#include "pictures/labels.h"
#include "subjects/stop_rules.h"

enum {
    LATE_US = 1000 /* a command that lay this long in its socket was held up by another */
};

/* The passes on the way would answer a question about how they end. */
static bool may_show_a_pass(const Watching *watching) {
    const Input *const asked = watching->moment->world->stage.prediction;
    return is_in_sight(watching) && (asked == NULL || asked->expected_kind != EVENT_TOGETHER_END);
}

/* One pass is like the next. */
static bool stops_in_first_pass(const Watching *watching) {
    return may_show_a_pass(watching) && watching->moment->ordinal == 1;
}

/* For one client, the reply's own screen has said it all. */
static bool stops_at_write(const Watching *watching) {
    return stops_in_first_pass(watching) && watching->moment->event->loop_write.clients > 1;
}

static bool stops_at_poll(const Watching *watching) {
    const bool is_late = watching->moment->event->loop_poll.waited_us >= LATE_US;
    return stops_in_first_pass(watching) || is_guest_in(watching, PICTURE_POLLERS) ||
           (is_late && may_show_a_pass(watching) && stops_a_few_times(watching));
}

/* The pollers show nothing of passes or replies. */
static bool is_about_passes(const Moment *moment) {
    return moment->world->stage.picture != PICTURE_POLLERS;
}

static bool stops_when_the_tide_turns(const Watching *watching) {
    return watching->moment->event->cache_second.turned;
}

static void word_block_wake(Wording *w, const Moment *moment) {
    static const Message WAKES[] = {[WAKE_SERVED] = MSG_WHY_BLOCK_WAKE,
                                    [WAKE_TIMEOUT] = MSG_WAKE_TIMEOUT,
                                    [WAKE_UNBLOCKED] = MSG_WAKE_UNBLOCKED};
    w->id = WAKES[moment->event->block_wake.reason];
}

/* The command that has lain longest in its socket, with its client. */
static Text first_in_line(const World *world, Language language) {
    const ClientLanes *const lanes = &world->network.lanes;
    const Trip *first = NULL;
    for (int64_t serial = lanes->first_serial; serial < lanes->next_serial; serial++) {
        const Trip *const trip = &lanes->trips[serial % TRIPS_KEPT];
        if (trip->started_ns == NOT_YET &&
            (first == NULL || trip->arrived_ns < first->arrived_ns)) {
            first = trip;
        }
    }
    return first == NULL ? text_of_string(message(language, MSG_SOME_COMMAND))
                         : SAY(language, MSG_WHOSE_COMMAND,
                               text_cut(bytes_of(lanes->of[first->lane].name), 16),
                               text_cut(bytes_of(first->name), 14));
}

static void word_loop_poll(Wording *w, const Moment *moment) {
    const int64_t waited_us = moment->event->loop_poll.waited_us;
    w->first = first_in_line(moment->world, w->language);
    w->second = fine_span(waited_us * NS_PER_US);
    prefer(w, waited_us >= LATE_US, MSG_POLL_LATE);
    prefer(w, !is_about_passes(moment), MSG_POLL_COMPARED);
}

static void word_together_end(Wording *w, const Moment *moment) {
    w->first = fine_span(moment->event->together_end.spent_us * NS_PER_US);
}

static void word_loop_write(Wording *w, const Moment *moment) {
    w->first = text_of_string(maker_name(moment->world->options.profile->maker));
    prefer(w, moment->world->options.profile->writes_after_poll, MSG_WRITE_AFTER_POLL);
}

const Step STEP_WATCH_ADD = {.picture = PICTURE_TRANSACTION};
const Step STEP_WATCH_TOUCH = {.picture = PICTURE_TRANSACTION, .stops = stops_a_few_times};
const Step STEP_MULTI_QUEUE = {.picture = PICTURE_TRANSACTION};
const Step STEP_MULTI_RUN = {.picture = PICTURE_TRANSACTION, .stops = stops_many_times};
const Step STEP_MULTI_ABORT = {.picture = PICTURE_TRANSACTION, .stops = stops_a_few_times};
const Step STEP_BLOCK_WAIT = {.picture = PICTURE_BLOCKING, .code = {MSG_CODE_BLOCKING, 2}};
const Step STEP_BLOCK_READY = {
    .picture = PICTURE_BLOCKING, .stops = stops_a_few_times, .code = {MSG_CODE_BLOCKING, 3}};
const Step STEP_BLOCK_WAKE = {.picture = PICTURE_BLOCKING,
                              .stops = stops_many_times,
                              .word = word_block_wake,
                              .code = {MSG_CODE_BLOCKING, 5}};
const Step STEP_CRON_RATE = {.picture = PICTURE_POLLERS, .stops = stops_a_few_times};
const Step STEP_TOGETHER_START = {.picture = PICTURE_LOOP};
const Step STEP_TOGETHER_END = {
    .picture = PICTURE_LOOP, .is_landmark = is_about_passes, .word = word_together_end};
const Step STEP_NET_SEND = {.picture = PICTURE_WIRE, .stops = stops_if_chosen};
const Step STEP_LOOP_POLL = {.picture = PICTURE_LOOP,
                             .stops = stops_at_poll,
                             .word = word_loop_poll,
                             .code = {MSG_CODE_LOOP, 1}};
const Step STEP_LOOP_READ = {
    .picture = PICTURE_LOOP, .stops = stops_a_few_times, .code = {MSG_CODE_LOOP, 2}};
const Step STEP_LOOP_WRITE = {.picture = PICTURE_LOOP,
                              .stops = stops_at_write,
                              .word = word_loop_write,
                              .code = {MSG_CODE_LOOP, 7}};
const Step STEP_TRAFFIC = {.picture = PICTURE_CACHE};
const Step STEP_CACHE_SECOND = {
    .picture = PICTURE_CACHE, .stops = stops_when_the_tide_turns, .stops_in_repeat = true};
