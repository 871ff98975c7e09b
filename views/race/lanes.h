/* The race as seven lanes: each strategy's structure as it stands, beside a plot over time. */
#pragma once

#include "canvas/canvas.h"
#include "race/contestant.h"
#include "text/catalogue.h"

typedef enum {
    PLOT_DEAD_KEYS,
    PLOT_PAUSES
} Plotted;

/* `field` is by Strategy. */
void draw_lanes(Area area, Contestant *const *field, Plotted plotted, Language language);
