/* The steps of linked lists and quicklists. */
#include "subjects/stop_rules.h"

static void word_list_seek(Wording *w, const Moment *moment) {
    prefer(w, moment->event->list_seek.in_blocks, MSG_QUICK_SEEK);
}

static Picture picture_of_list(const Moment *moment) {
    const Engine *const engine = &moment->world->engine;
    return picture_of_encoding(
        db_peek(&engine->ctx, &engine->dbs[engine->ctx.db], moment->event->list_find.key)
            ->encoding);
}

static void trace_list_find(Trace *trace, const Event *event) {
    trace_touch(trace, event->list_find.entry, MARK_VISITED);
}

const Step STEP_LIST_SEEK = {
    .picture = PICTURE_LIST, .stops = stops_when_reading, .word = word_list_seek};
const Step STEP_LINKED_ADD = {.picture = PICTURE_LIST, .stops = stops_a_few_times};
const Step STEP_LINKED_REMOVE = {.picture = PICTURE_LIST, .stops = stops_a_few_times};
const Step STEP_QUICK_FULL = {.picture = PICTURE_LIST,
                              .trace = trace_unmark,
                              .stops = stops_a_few_times,
                              .code = {MSG_CODE_QUICKLIST, 1}};
const Step STEP_QUICK_NODE = {.picture = PICTURE_LIST,
                              .trace = trace_unmark,
                              .stops = stops_a_few_times,
                              .code = {MSG_CODE_QUICKLIST, 3}};
const Step STEP_QUICK_SPLIT = {
    .picture = PICTURE_LIST, .stops = stops_a_few_times, .code = {MSG_CODE_QUICKLIST, 4}};
const Step STEP_QUICK_MERGE = {.picture = PICTURE_LIST,
                               .trace = trace_unmark,
                               .stops = stops_a_few_times,
                               .code = {MSG_CODE_QUICKLIST, 5}};
const Step STEP_QUICK_DROP = {.picture = PICTURE_LIST, .stops = stops_a_few_times};
const Step STEP_QUICK_COMPRESS = {
    .picture = PICTURE_LIST, .trace = trace_unmark, .stops = stops_a_few_times};
const Step STEP_QUICK_OPEN = {
    .picture = PICTURE_LIST, .trace = trace_unmark, .stops = stops_a_few_times};
const Step STEP_QUICK_PLAIN = {
    .picture = PICTURE_LIST, .trace = trace_unmark, .stops = stops_a_few_times};
const Step STEP_LIST_FIND = {
    .picture_for = picture_of_list, .trace = trace_list_find, .stops = stops_a_few_times};
