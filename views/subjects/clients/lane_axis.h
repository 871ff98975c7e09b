/* The time axis under the loop's lanes. Commands take microseconds and the wire milliseconds, so
 * to scale they would share a column. Each turn from one client to another gets a column more. */
#pragma once

#include "pictures/scene.h"

typedef struct {
    const Scene *scene;
    const ClientLanes *lanes;
    int64_t first_serial; /* of the trips that there is room for */
    int64_t from_ns, span_ns, now_ns;
    int width;
    int64_t turns_ns[TRIPS_KEPT];
    int turn_count;
} LaneAxis;

const Trip *lane_axis_trip(const LaneAxis *axis, int64_t serial);

LaneAxis lane_axis_of_all(const Scene *scene, int width);

/* Only the server's work on the commands that it ran last. */
LaneAxis lane_axis_of_latest(const Scene *scene, int width);

int lane_axis_column(const LaneAxis *axis, int64_t ns);
