/* The steps of the databases as a whole: patterns, flushing, and work put off. */
#include "subjects/stop_rules.h"

static bool stops_if_lazy(const Watching *watching) {
    return stops_a_few_times(watching) && watching->moment->event->flush.lazily;
}

static void word_flush(Wording *w, const Moment *moment) {
    prefer(w, moment->event->flush.lazily, MSG_FLUSH_LATER);
    prefer(w, moment_is_inside(moment, EVENT_CRASH), MSG_FLUSH_BY_CRASH);
}

const Step STEP_FLUSH = {.picture = PICTURE_KEYSPACE, .stops = stops_if_lazy, .word = word_flush};
const Step STEP_SWAP = {.picture = PICTURE_KEYSPACE, .stops = stops_a_few_times};
const Step STEP_GLOB_MATCH = {.picture = PICTURE_GLOB, .stops = stops_many_times};
const Step STEP_LAZY_QUEUE = {.picture = PICTURE_KEYSPACE, .stops = stops_a_few_times};
const Step STEP_LAZY_DONE = {.picture = PICTURE_KEYSPACE};
const Step STEP_SLOWLOG_ADD = {.picture = PICTURE_KEYSPACE};
