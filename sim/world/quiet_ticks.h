/* Many ticks of cron at once, in which the sweep only looks at deadlines that have not come.
 *
 * Such ticks do leave their mark. Cursors move, dice are thrown and time is spent, and these decide
 * on which later tick a key is freed. All of that comes out here exactly as it would tick by tick;
 * only the events are missing. */
#pragma once

#include "engine.h"

/* The Unix time before which cron will find nothing to do, or INT64_MAX. It reads every deadline,
 * unless it meets one that has passed. The engine must be only watching. */
int64_t quiet_ticks_end_ms(const Engine *engine);

/* How many ticks the sweep takes to pass every deadline once, roughly. */
int64_t quiet_ticks_per_lap(const Engine *engine);

/* The most to ask for at once, so that the call is soon over. */
int64_t quiet_ticks_most(const Engine *engine);

typedef struct {
    int64_t keys, hashes;
} Sampled;

/* Adds the ticks' time to the work done, and leaves the clock's hands to the caller. Changes
 * nothing and returns false if one of them might be so long as to meet its budget or delay the
 * next. */
bool quiet_ticks_run(Engine *engine, int64_t ticks, Sampled *sampled);
