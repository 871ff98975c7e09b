/* The steps of pub/sub, keyspace notifications and MONITOR. */
#include "subjects/channels/letter.h"
#include "subjects/step.h"
#include "subjects/stop_rules.h"

static bool stops_if_heard(const Watching *watching) {
    const struct channel_notify_event *const e = &watching->moment->event->channel_notify;
    return e->receivers > 0 && is_in_sight(watching) && watching->moment->ordinal <= A_DOZEN;
}

/* A client's own screen shows it as well. */
static bool stops_at_receiving(const Watching *watching) {
    return stops_a_few_times(watching) || is_guest_in(watching, PICTURE_CLIENT) ||
           is_guest_in(watching, PICTURE_WIRE);
}

static void word_publish(Wording *w, const Moment *moment) {
    prefer(w, moment->event->channel_publish.receivers == 0, MSG_PUBLISH_UNHEARD);
}

static void word_notify(Wording *w, const Moment *moment) {
    prefer(w, moment->event->channel_notify.late_ms > 0, MSG_NOTIFY_LATE);
}

static void word_receive(Wording *w, const Moment *moment) {
    const char type = moment->event->receive.resp.data[0];
    const Letter letter = letter_in(moment->event->receive.resp);
    w->first = text_name(letter.text, 20);
    w->second = text_name(letter.pattern.length > 0 ? letter.pattern : letter.channel, 30);
    prefer(w, letter.pattern.length > 0, MSG_RECEIVE_BY_PATTERN);
    prefer(w, type == '>', MSG_RECEIVE_PUSH);
    prefer(w, type == '+', MSG_RECEIVE_LINE);
}

const Step STEP_CHANNEL_SUBSCRIBE = {.picture = PICTURE_CHANNELS};
const Step STEP_CHANNEL_UNSUBSCRIBE = {.picture = PICTURE_CHANNELS, .stops = stops_a_few_times};
const Step STEP_CHANNEL_PUBLISH = {
    .picture = PICTURE_CHANNELS, .stops = stops_a_few_times, .word = word_publish};
const Step STEP_CHANNEL_NOTIFY = {
    .picture = PICTURE_CHANNELS, .stops = stops_if_heard, .word = word_notify};
const Step STEP_RECEIVE = {
    .picture = PICTURE_CHANNELS, .stops = stops_at_receiving, .word = word_receive};
