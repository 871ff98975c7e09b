/* The steps of strings that are edited, and bitmaps. */
#include "subjects/stop_rules.h"

static void trace_bitmap_set(Trace *trace, const Event *event) {
    const struct bitmap_set_event *const e = &event->bitmap_set;
    trace_touch_number(trace, (int64_t)e->offset, e->changed ? MARK_CHANGED : MARK_VISITED);
}

static void trace_bitmap_get(Trace *trace, const Event *event) {
    trace_touch_number(trace, (int64_t)event->bitmap_get.offset, MARK_VISITED);
}

static void trace_bitmap_count(Trace *trace, const Event *event) {
    trace_touch_number(trace, (int64_t)event->bitmap_count.first, MARK_VISITED);
}

static void trace_bitmap_find(Trace *trace, const Event *event) {
    trace_touch_number(trace, (int64_t)event->bitmap_find.last, MARK_VISITED);
}

const Step STEP_STRING_WRITE = {
    .picture = PICTURE_SDS, .lingers = true, .stops = stops_a_few_times};
const Step STEP_BITMAP_GROW = {.picture = PICTURE_BITMAP, .stops = stops_a_few_times};
const Step STEP_BITMAP_SET = {
    .picture = PICTURE_BITMAP, .trace = trace_bitmap_set, .stops = stops_a_few_times};
const Step STEP_BITMAP_GET = {
    .picture = PICTURE_BITMAP, .trace = trace_bitmap_get, .stops = stops_a_few_times};
const Step STEP_BITMAP_COUNT = {
    .picture = PICTURE_BITMAP, .trace = trace_bitmap_count, .stops = stops_a_few_times};
const Step STEP_BITMAP_FIND = {
    .picture = PICTURE_BITMAP, .trace = trace_bitmap_find, .stops = stops_a_few_times};
const Step STEP_BITMAP_COMBINE = {.picture = PICTURE_BITMAP, .stops = stops_a_few_times};
