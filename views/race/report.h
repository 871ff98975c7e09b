/* A finished race, printed. */
#pragma once

#include "player/preferences.h"
#include "race/scores.h"

#include <jansson.h>

void print_race_table(const RacePlan *plan, const Standings *standings,
                      const Preferences *preferences);

/* {"workload": ..., "knobs": {...}, "results": [{"strategy": ...}, ...]} */
json_t *race_json(const RacePlan *plan, const Standings *standings);

/* Both take over the report. A CSV row is one of its results, less any series, and then its other
 * fields. */
void print_report_json(json_t *report);
void print_report_csv(json_t *report);
