/* The steps of eviction, and the stamps that it goes by. */
#include "subjects/stop_rules.h"

/* If the command is refused instead, its reply says why. */
static bool stops_if_keys_may_go(const Watching *watching) {
    return stops_a_few_times(watching) &&
           watching->moment->event->evict_start.policy != POLICY_NO_EVICTION;
}

static bool stops_at_victim(const Watching *watching) {
    return stops_a_few_times(watching) || is_guest_in(watching, PICTURE_KEYSPACE);
}

static void keep_sample(Trace *trace, const Event *event) {
    const KeySample *const sample = event->evict_sample.sample;
    trace->sample_count = 0;
    for (size_t i = 0; i < sample->count && trace->sample_count < TRACE_SAMPLES; i++) {
        const Bytes key = sds_bytes(sample->entries[i]->key);
        if (key.length <= sizeof trace->sampled[0].text) {
            memcpy(trace->sampled[trace->sample_count].text, key.data, key.length);
            trace->sampled[trace->sample_count++].length = key.length;
        }
    }
}

static void word_evict_start(Wording *w, const Moment *moment) {
    prefer(w, moment->event->evict_start.by == EVICT_FOR_CONFIG, MSG_EVICT_IN_CONFIG);
    prefer(w, moment->event->evict_start.by == EVICT_FOR_TIMER, MSG_EVICT_BY_TIMER);
    prefer(w, moment->event->evict_start.policy == POLICY_NO_EVICTION, MSG_EVICT_FORBIDDEN);
}

static void word_evict_sample(Wording *w, const Moment *moment) {
    prefer(w, !moment->event->evict_sample.kept, MSG_EVICT_DRAWS);
}

static bool stops_if_out_of_time(const Watching *watching) {
    return stops_a_few_times(watching) && watching->moment->event->evict_end.out_of_time;
}

static void word_evict_end(Wording *w, const Moment *moment) {
    prefer(w, moment->event->evict_end.out_of_time, MSG_EVICT_OUT_OF_TIME);
}

static void word_evict_key(Wording *w, const Moment *moment) {
    const struct evict_key_event *const e = &moment->event->evict_key;
    prefer(w, policy_is_lfu(e->policy), MSG_EVICT_LFU);
    prefer(w, policy_is_lrm(e->policy), MSG_EVICT_LRM);
    prefer(w, e->policy == POLICY_VOLATILE_TTL, MSG_EVICT_TTL);
    prefer(w, e->at_random, MSG_EVICT_RANDOM);
}

static void word_lfu_count(Wording *w, const Moment *moment) {
    const struct lfu_count_event *const e = &moment->event->lfu_count;
    prefer(w, e->decayed < e->stored, MSG_LFU_DECAYS);
}

const Step STEP_EVICT_START = {.picture = PICTURE_EVICTION,
                               .stops = stops_if_keys_may_go,
                               .word = word_evict_start,
                               .code = {MSG_CODE_EVICTION, 1}};
const Step STEP_EVICT_SAMPLE = {.picture = PICTURE_EVICTION,
                                .trace = keep_sample,
                                .stops = stops_a_few_times,
                                .word = word_evict_sample,
                                .code = {MSG_CODE_EVICTION, 2}};
const Step STEP_EVICT_KEY = {.picture = PICTURE_EVICTION,
                             .lingers = true,
                             .key_mark = marks_key_leaving,
                             .stops = stops_at_victim,
                             .word = word_evict_key,
                             .code = {MSG_CODE_EVICTION, 4}};
const Step STEP_EVICT_END = {.picture = PICTURE_EVICTION,
                             .stops = stops_if_out_of_time,
                             .word = word_evict_end,
                             .code = {MSG_CODE_EVICTION, 5}};
const Step STEP_LFU_COUNT = {
    .picture = PICTURE_USAGE, .stops = stops_if_chosen, .word = word_lfu_count};
