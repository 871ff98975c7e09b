/* The steps of clients: blocking, transactions, the event loop and a cache's traffic. */
#include "subjects/stop_rules.h"

static bool stops_at_poll(const Watching *watching) {
    return stops_a_few_times(watching) || is_guest_in(watching, PICTURE_POLLERS);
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

static void word_loop_poll(Wording *w, const Moment *moment) {
    prefer(w, moment->event->loop_poll.waited_us >= 1000, MSG_POLL_LATE);
}

static void word_loop_write(Wording *w, const Moment *moment) {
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
const Step STEP_TOGETHER_END = {.picture = PICTURE_LOOP, .is_landmark = always};
const Step STEP_NET_SEND = {.picture = PICTURE_WIRE, .stops = stops_if_chosen};
const Step STEP_LOOP_POLL = {.picture = PICTURE_LOOP,
                             .stops = stops_at_poll,
                             .word = word_loop_poll,
                             .code = {MSG_CODE_LOOP, 1}};
const Step STEP_LOOP_READ = {
    .picture = PICTURE_LOOP, .stops = stops_a_few_times, .code = {MSG_CODE_LOOP, 2}};
const Step STEP_LOOP_WRITE = {.picture = PICTURE_LOOP,
                              .stops = stops_a_few_times,
                              .word = word_loop_write,
                              .code = {MSG_CODE_LOOP, 7}};
const Step STEP_TRAFFIC = {.picture = PICTURE_CACHE};
const Step STEP_CACHE_SECOND = {
    .picture = PICTURE_CACHE, .stops = stops_when_the_tide_turns, .stops_in_repeat = true};
