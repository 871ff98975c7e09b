/* Where the modelled application stands: its database's queue, and the load of each quarter second.
 */
#pragma once

#include "clients/session.h"
#include "script/traffic_plan.h"

enum {
    SLICE_MS = 250,
    SLICES_KEPT = 240
};

typedef struct {
    size_t requests, hits, filtered, waited, timed_out, queries, refused;
} Load;

typedef struct {
    int64_t item, done_us;
    bool fills;
} Query;

/* Start as zero, which is off. */
typedef struct {
    TrafficPlan plan;
    Session *session; /* NULL while it is off */
    Random random;
    int64_t next_ms, started_ms;
    Query *queue; /* a ring with room for two seconds' work */
    size_t queue_first, queued;
    Load slices[SLICES_KEPT]; /* a ring */
    size_t slice_count;       /* ever begun */
    bool was_overloaded;
    bool is_running; /* its commands are what the engine is doing */
} Traffic;
