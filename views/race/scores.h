/* The race's scores in words: as a table, and as a closing sentence. */
#pragma once

#include "canvas/canvas.h"
#include "race/contestant.h"
#include "text/catalogue.h"

enum {
    SCORES_WIDTH = 80
};

/* The strategies that took part, in their order, and their tallies. */
typedef struct {
    Strategy strategies[STRATEGY_COUNT];
    const Tally *tallies[STRATEGY_COUNT];
    size_t count;
} Standings;

void standings_add(Standings *standings, Strategy strategy, const Tally *tally);

typedef enum {
    TABLES_BOTH,
    TABLES_LATENESS,
    TABLES_WORK
} ScoreTables;

/* Of both tables, and their legend. */
static inline int scores_height(const Standings *standings) {
    return 2 * (int)standings->count + 4;
}

/* The worst of each column is marked. */
void draw_score_tables(Area area, const Standings *standings, ScoreTables tables,
                       Language language);

/* Who won and lost what, by these figures. */
Text race_verdict(const Standings *standings, Language language);

/* "5 heap": with the key that shows and hides it. */
Text numbered_name(Strategy strategy);

Text knob_value(const RacePlan *plan, Knob knob);

/* "uniform, 10,000 keys, 60 s" */
Text race_title(const RacePlan *plan, Language language);

/* "1.5 ms" */
Text micro_text(int64_t us);

/* At most five columns: "9999", "12k", "3.4M". */
Text short_number(int64_t value);
