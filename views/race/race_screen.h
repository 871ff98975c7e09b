/* The expiry race on the screen. All seven run in step, and any earlier instant is reached by
 * running again from the start, as is the same instant with a knob turned. */
#pragma once

#include "player/activity.h"
#include "race/contestant.h"

typedef enum {
    PAGE_DEAD_KEYS,
    PAGE_PAUSES,
    PAGE_SCORES,
    PAGE_COUNT
} RacePage;

typedef struct {
    RacePlan asked; /* with only the knobs that were set by hand */
    RacePlan plan;
    Contestant *field[STRATEGY_COUNT];
    int64_t goal_ms; /* it runs at full speed until it is here */
    Knob knob;
    RacePage page;
    bool is_playing;
} Race;

void race_open(Race *race, const RacePlan *asked);
void race_close(Race *race);
Activity race_activity(Race *race);
