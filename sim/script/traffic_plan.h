/* The knobs of @traffic, which describe a modelled application and its database. */
#pragma once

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

/* Reads "name=value ..." or "off". */
bool traffic_plan_read(const Words *words, TrafficPlan *plan, Problem *problem);
const char *traffic_knob_name(TrafficKnob knob);
