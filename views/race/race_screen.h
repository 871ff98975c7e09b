/* The expiry race on the screen. Those that are shown run in step, and any earlier instant is
 * reached by running again from the start, as is the same instant with a knob turned. */
#pragma once

#include "player/activity.h"
#include "race/contestant.h"

typedef enum {
    PAGE_DEAD_KEYS,
    PAGE_PAUSES,
    PAGE_SCORES,
    PAGE_MORE_SCORES, /* only where they do not fit on one */
    PAGE_COUNT
} RacePage;

typedef struct {
    RacePlan asked; /* with only the knobs that were set by hand */
    RacePlan plan;
    Lineup lineup;
    Contestant *field[STRATEGY_COUNT]; /* those of the lineup */
    size_t count;
    int64_t goal_ms; /* it runs at full speed until it is here */
    Knob knob;
    RacePage page;
    bool is_playing;
    bool splits_scores; /* as the screen was last drawn */
} Race;

/* As many as have two rows each at 80x24. */
Lineup race_usual_lineup(void);

void race_open(Race *race, const RacePlan *asked, Lineup lineup);
void race_close(Race *race);
Activity race_activity(Race *race);
