/* The steps of HyperLogLogs, Bloom filters and GEO. */
#include "subjects/stop_rules.h"

static void trace_hll_add(Trace *trace, const Event *event) {
    const struct hll_add_event *const e = &event->hll_add;
    trace_touch(trace, e->entry, e->raised ? MARK_CHANGED : MARK_VISITED);
}

static void trace_bloom_add(Trace *trace, const Event *event) {
    trace_touch(trace, event->bloom_add.entry, MARK_CHANGED);
}

static void trace_bloom_test(Trace *trace, const Event *event) {
    trace_touch(trace, event->bloom_test.entry, MARK_VISITED);
}

static void trace_geo_encode(Trace *trace, const Event *event) {
    const struct geo_encode_event *const e = &event->geo_encode;
    trace->search = (GeoSearch){.centre = {e->longitude, e->latitude}};
    trace->has_place = true;
}

static void trace_geo_search(Trace *trace, const Event *event) {
    trace->search =
        *(event->kind == EVENT_GEO_PLAN ? event->geo_plan.search : event->geo_cell.search);
    trace->has_place = true;
}

const Step STEP_SKETCH_NEW = {.picture = PICTURE_KEYSPACE, .gives_form = true};
const Step STEP_HLL_ADD = {
    .picture = PICTURE_HYPERLOGLOG, .trace = trace_hll_add, .stops = stops_a_few_times};
const Step STEP_HLL_DENSE = {.picture = PICTURE_HYPERLOGLOG, .stops = stops_a_few_times};
const Step STEP_HLL_MERGE = {.picture = PICTURE_HYPERLOGLOG};
const Step STEP_HLL_COUNT = {.picture = PICTURE_HYPERLOGLOG};
const Step STEP_BLOOM_ADD = {
    .picture = PICTURE_BLOOM, .trace = trace_bloom_add, .stops = stops_a_few_times};
const Step STEP_BLOOM_GROW = {.picture = PICTURE_BLOOM,
                              .trace = trace_unmark,
                              .stops = stops_a_few_times,
                              .stops_in_repeat = true};
const Step STEP_BLOOM_TEST = {
    .picture = PICTURE_BLOOM, .trace = trace_bloom_test, .stops = stops_a_few_times};
const Step STEP_GEO_ENCODE = {
    .picture = PICTURE_GEO, .trace = trace_geo_encode, .stops = stops_a_few_times};
const Step STEP_GEO_PLAN = {
    .picture = PICTURE_GEO, .trace = trace_geo_search, .stops = stops_a_few_times};
const Step STEP_GEO_CELL = {
    .picture = PICTURE_GEO, .trace = trace_geo_search, .stops = stops_many_times};
