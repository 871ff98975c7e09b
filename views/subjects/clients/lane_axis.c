/* Choosing the stretch of time to show, and finding an instant's column in it. */
#include "subjects/clients/lane_axis.h"

const Trip *lane_axis_trip(const LaneAxis *axis, int64_t serial) {
    return &axis->lanes->trips[serial % TRIPS_KEPT];
}

static int64_t later_ns(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static const Trip *last_started_before(const LaneAxis *axis, int64_t ns) {
    const Trip *last = NULL;
    for (int64_t serial = axis->lanes->first_serial; serial < axis->lanes->next_serial; serial++) {
        const Trip *const trip = lane_axis_trip(axis, serial);
        if (trip->started_ns != NOT_YET && trip->started_ns < ns &&
            (last == NULL || trip->started_ns > last->started_ns)) {
            last = trip;
        }
    }
    return last;
}

/* Turns may have half of the columns. The oldest trips make way if there are more. */
static LaneAxis axis_with_turns(const Scene *scene, int width, int64_t since_ns) {
    const ClientLanes *const lanes = &scene->world->network.lanes;
    LaneAxis axis = {.scene = scene,
                     .lanes = lanes,
                     .first_serial = lanes->next_serial,
                     .from_ns = scene->ctx->clock.now_ns,
                     .now_ns = scene->ctx->clock.now_ns,
                     .width = width};
    while (axis.first_serial > lanes->first_serial && axis.turn_count < width / 2) {
        const Trip *const trip = lane_axis_trip(&axis, --axis.first_serial);
        const Trip *const before = last_started_before(&axis, trip->started_ns);
        if (before != NULL && before->lane != trip->lane && trip->started_ns > since_ns) {
            axis.turns_ns[axis.turn_count++] = trip->started_ns;
        }
    }
    return axis;
}

/* The span is a round number, so that the scale changes seldom. */
static int64_t round_span_ns(int64_t least_ns) {
    int64_t span_ns = 10 * NS_PER_US;
    for (int turn = 0; span_ns < least_ns && span_ns < INT64_MAX / 5; turn++) {
        span_ns = turn % 3 == 1 ? span_ns / 2 * 5 : span_ns * 2;
    }
    return span_ns;
}

LaneAxis lane_axis_of_all(const Scene *scene, int width) {
    LaneAxis axis = axis_with_turns(scene, width, 0);
    int64_t to_ns = 0;
    for (int64_t serial = axis.first_serial; serial < axis.lanes->next_serial; serial++) {
        const Trip *const trip = lane_axis_trip(&axis, serial);
        axis.from_ns = trip->sent_ns < axis.from_ns ? trip->sent_ns : axis.from_ns;
        to_ns =
            later_ns(to_ns, trip->received_ns == NOT_YET ? later_ns(trip->arrived_ns, axis.now_ns)
                                                         : trip->received_ns);
    }
    axis.span_ns = round_span_ns(to_ns - axis.from_ns);
    return axis;
}

LaneAxis lane_axis_of_latest(const Scene *scene, int width) {
    const LaneAxis all = lane_axis_of_all(scene, width);
    const Trip *const last = last_started_before(&all, INT64_MAX);
    const int64_t from_ns = last == NULL ? all.now_ns : last->arrived_ns;
    LaneAxis axis = axis_with_turns(scene, width, from_ns);
    int64_t to_ns = last == NULL || last->ran_ns == NOT_YET ? all.now_ns : last->ran_ns;
    for (int64_t serial = axis.first_serial; serial < axis.lanes->next_serial; serial++) {
        to_ns = later_ns(to_ns, lane_axis_trip(&axis, serial)->write.to_ns);
    }
    axis.from_ns = from_ns;
    axis.span_ns = round_span_ns(to_ns - from_ns);
    return axis;
}

int lane_axis_column(const LaneAxis *axis, int64_t ns) {
    const int to_scale = axis->width - axis->turn_count;
    const size_t passed_ns =
        min_size((size_t)later_ns(ns - axis->from_ns, 0), (size_t)axis->span_ns);
    int column = min_int((int)((double)passed_ns / (double)axis->span_ns * to_scale), to_scale - 1);
    for (int turn = 0; turn < axis->turn_count; turn++) {
        column += axis->turns_ns[turn] <= ns ? 1 : 0;
    }
    return column;
}
