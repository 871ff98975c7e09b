/* The steps of linked lists and quicklists. */
#include "subjects/stop_rules.h"

static void word_list_seek(Wording *w, const Moment *moment) {
    prefer(w, moment->event->list_seek.in_blocks, MSG_QUICK_SEEK);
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
