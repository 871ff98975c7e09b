/* The steps of ebuckets and of the volatile set. */
#include "structures/ebuckets.h"
#include "subjects/stop_rules.h"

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
    const struct ebuckets_remove_event *const e = &moment->event->ebuckets_remove;
    prefer(w, e->is_first && e->due_ms <= clock_ms(&moment->world->engine.ctx.clock),
           MSG_EBUCKETS_TAKES);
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
                                .stops = stops_if_chosen,
                                .word = word_ebuckets_add,
                                .code_for = code_of_ebuckets_add};
const Step STEP_EBUCKETS_REMOVE = {.picture = PICTURE_EBUCKETS,
                                   .stops = stops_if_chosen,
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
                                .stops = stops_if_chosen,
                                .word = word_volatile_add,
                                .code_for = code_of_volatile_add};
const Step STEP_VOLATILE_REMOVE = {.picture = PICTURE_WINDOWS,
                                   .stops = stops_if_chosen,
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
