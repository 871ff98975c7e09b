/* The race's scores in words: as a table, and as a closing sentence. */
#pragma once

#include "canvas/canvas.h"
#include "race/contestant.h"
#include "text/catalogue.h"

enum {
    SCORES_WIDTH = 80,
    SCORES_HEIGHT = 2 * STRATEGY_COUNT + 4
};

/* `tallies` are by Strategy. The worst of each column is marked. */
void draw_score_tables(Area area, const Tally *const *tallies, Language language);

/* Who won and lost what, by these figures. */
Text race_verdict(const Tally *const *tallies, Language language);

Text knob_value(const RacePlan *plan, Knob knob);

/* "uniform, 10,000 keys, 60 s" */
Text race_title(const RacePlan *plan, Language language);

/* "1.5 ms" */
Text micro_text(int64_t us);

/* At most five columns: "9999", "12k", "3.4M". */
Text short_number(int64_t value);
