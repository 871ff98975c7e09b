/* The steps of ebuckets and of the volatile set. */
#include "structures/ebuckets.h"
#include "subjects/stop_rules.h"

/* Filing is routine, so the action never leads here for it. */
static bool stops_a_few_times_if_chosen(const Watching *watching) {
    return is_guest_in(watching, watching->own);
}

static bool is_taken_when_due(const Moment *moment) {
    const struct ebuckets_remove_event *const e = &moment->event->ebuckets_remove;
    return e->is_first && e->due_ms < world_ms(moment->world);
}

/* A hash that is only being filed again is shown once, as it lands. */
static bool stops_at_unlinking(const Watching *watching) {
    return stops_a_few_times_if_chosen(watching) &&
           (!watching->moment->event->ebuckets_remove.of_hashes ||
            is_taken_when_due(watching->moment));
}

static void trace_ebuckets_add(Trace *trace, const Event *event) {
    if (!event->ebuckets_add.of_hashes) {
        trace_touch(trace, event->ebuckets_add.name, MARK_CHANGED);
    }
}

static void trace_volatile_add(Trace *trace, const Event *event) {
    trace_touch(trace, event->volatile_add.name, MARK_CHANGED);
}

static void word_ebuckets_add(Wording *w, const Moment *moment) {
    const struct ebuckets_add_event *const e = &moment->event->ebuckets_add;
    const Segment *const ended = e->item->segment;
    prefer(w, !e->in_tree, MSG_EBUCKETS_LISTS);
    prefer(w, ended != NULL && ended->bucket->count == 1, MSG_EBUCKETS_OPENS);
    prefer(w, e->of_hashes, MSG_EBUCKETS_FILES_HASH);
}

static CodeLine code_of_ebuckets_add(const Event *event) {
    return (CodeLine){MSG_CODE_EBUCKETS, event->ebuckets_add.in_tree ? 8 : 1};
}

static void word_ebuckets_remove(Wording *w, const Moment *moment) {
    prefer(w, is_taken_when_due(moment),
           moment->event->ebuckets_remove.of_hashes ? MSG_EBUCKETS_TAKES_HASH : MSG_EBUCKETS_TAKES);
}

static void word_volatile_add(Wording *w, const Moment *moment) {
    const struct volatile_add_event *const e = &moment->event->volatile_add;
    prefer(w, !e->in_tree, e->count == 1 ? MSG_VOLATILE_POINTS : MSG_VOLATILE_SORTS);
}

static CodeLine code_of_volatile_add(const Event *event) {
    return (CodeLine){MSG_CODE_VOLATILE, event->volatile_add.in_tree ? 8 : 1};
}

static void word_volatile_remove(Wording *w, const Moment *moment) {
    const struct volatile_remove_event *const e = &moment->event->volatile_remove;
    prefer(w, e->late_ms >= 0 && (!e->in_tree || e->due_ms + e->late_ms >= e->end_ms),
           MSG_VOLATILE_TAKES);
}

const Step STEP_EBUCKETS_ADD = {.picture = PICTURE_EBUCKETS,
                                .stops = stops_a_few_times_if_chosen,
                                .trace = trace_ebuckets_add,
                                .word = word_ebuckets_add,
                                .code_for = code_of_ebuckets_add};
const Step STEP_EBUCKETS_REMOVE = {.picture = PICTURE_EBUCKETS,
                                   .stops = stops_at_unlinking,
                                   .word = word_ebuckets_remove,
                                   .code = {MSG_CODE_EBUCKETS_REMOVE, 2}};
const Step STEP_EBUCKETS_TREE = {
    .picture = PICTURE_EBUCKETS, .stops = stops_a_few_times, .code = {MSG_CODE_EBUCKETS, 2}};
const Step STEP_EBUCKETS_SPLIT = {
    .picture = PICTURE_EBUCKETS, .stops = stops_a_few_times, .code = {MSG_CODE_EBUCKETS, 5}};
const Step STEP_EBUCKETS_REKEY = {
    .picture = PICTURE_EBUCKETS, .stops = stops_a_few_times, .code = {MSG_CODE_EBUCKETS, 6}};
const Step STEP_EBUCKETS_CHAIN = {
    .picture = PICTURE_EBUCKETS, .stops = stops_a_few_times, .code = {MSG_CODE_EBUCKETS, 7}};

const Step STEP_VOLATILE_ADD = {.picture = PICTURE_WINDOWS,
                                .stops = stops_a_few_times_if_chosen,
                                .trace = trace_volatile_add,
                                .word = word_volatile_add,
                                .code_for = code_of_volatile_add};
const Step STEP_VOLATILE_REMOVE = {.picture = PICTURE_WINDOWS,
                                   .stops = stops_a_few_times_if_chosen,
                                   .word = word_volatile_remove,
                                   .code = {MSG_CODE_VOLATILE_REMOVE, 2}};
const Step STEP_VOLATILE_TREE = {
    .picture = PICTURE_WINDOWS, .stops = stops_a_few_times, .code = {MSG_CODE_VOLATILE, 2}};
const Step STEP_VOLATILE_REKEY = {
    .picture = PICTURE_WINDOWS, .stops = stops_a_few_times, .code = {MSG_CODE_VOLATILE, 5}};
const Step STEP_VOLATILE_SPLIT = {
    .picture = PICTURE_WINDOWS, .stops = stops_a_few_times, .code = {MSG_CODE_VOLATILE, 6}};
const Step STEP_VOLATILE_TABLE = {
    .picture = PICTURE_WINDOWS, .stops = stops_a_few_times, .code = {MSG_CODE_VOLATILE, 7}};
const Step STEP_VOLATILE_ARRAY = {
    .picture = PICTURE_WINDOWS, .stops = stops_a_few_times, .code = {MSG_CODE_VOLATILE_REMOVE, 4}};
