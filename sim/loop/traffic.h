/* An application that uses Redis as a cache in front of a database. The application and the
 * database are modelled; the cache is the real engine.
 *
 * Each request GETs item:N. On a miss it queries the database, which answers only so many queries a
 * second, and then SETs the item with a TTL. If Redis does not answer in time, it queries anyway.
 */
#pragma once

#include "engine.h"
#include "script/words.h"

typedef enum {
    TRAFFIC_RATE, /* requests a second */
    TRAFFIC_KEYS,
    TRAFFIC_CAPACITY, /* the database's queries a second */
    TRAFFIC_HOT,      /* the percentage of requests that are for item:1 */
    TRAFFIC_MISSING,  /* and for items that do not exist */
    TRAFFIC_LOCK,     /* 1 if only the request that takes a lock may query */
    TRAFFIC_BLOOM,    /* 1 if the filter at the key "items" is asked first */
    TRAFFIC_TTL,
    TRAFFIC_JITTER,
    TRAFFIC_LATENCY, /* in milliseconds */
    TRAFFIC_KNOBS
} TrafficKnob;

typedef struct {
    int64_t of[TRAFFIC_KNOBS];
} TrafficPlan;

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

/* Reads "name=value ..." or "off". */
bool traffic_plan_read(const Words *words, TrafficPlan *plan, Problem *problem);
const char *traffic_knob_name(TrafficKnob knob);

struct World;

void traffic_start(struct World *world, TrafficPlan plan);
void traffic_stop(struct World *world);

/* When the next few requests are due, or NEVER; and making them. */
int64_t traffic_alarm_ms(const Traffic *traffic);
void traffic_wake(struct World *world);

/* The sum of the last four slices that are complete. */
Load traffic_last_second(const Traffic *traffic);
