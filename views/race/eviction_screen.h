/* The eviction lab's results: a bar for each policy, against a line for exact LRU. */
#pragma once

#include "player/activity.h"
#include "race/eviction_lab.h"

#include <jansson.h>

enum {
    LAB_ROWS = LAB_ENTRANTS + 9
};

typedef struct {
    LabPlan plan;
    DemandKind shown;
    double rates[DEMAND_COUNT][LAB_ENTRANTS];
    size_t measured[DEMAND_COUNT]; /* how many entrants have run */
} Lab;

/* Runs the next entrant on the workload shown. False if there was none left. */
bool lab_measure_next(Lab *lab);

void draw_lab(const Lab *lab, Language language, Area area);
Activity lab_activity(Lab *lab);

/* Of the workloads that have been measured. */
json_t *lab_json(const Lab *lab);
