/* An application that uses Redis as a cache in front of a database. The application and the
 * database are modelled; the cache is the real engine.
 *
 * Each request GETs item:N. On a miss it queries the database, which answers only so many queries a
 * second, and then SETs the item with a TTL. If Redis does not answer in time, it queries anyway.
 */
#pragma once

#include "world/state.h"

void traffic_start(World *world, TrafficPlan plan);
void traffic_stop(World *world);

/* When the next few requests are due, or NEVER; and making them. */
int64_t traffic_alarm_ms(const Traffic *traffic);
void traffic_wake(World *world);

/* The sum of the last four slices that are complete. */
Load traffic_last_second(const Traffic *traffic);

/* For the chart: how many slices are over, and the second that ended when so many were. */
size_t traffic_complete_slices(const Traffic *t);
Load traffic_second_before(const Traffic *t, size_t complete);
