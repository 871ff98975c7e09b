/* The race as lanes: each strategy's structure as it stands, beside a plot over time. */
#pragma once

#include "canvas/canvas.h"
#include "race/contestant.h"
#include "text/catalogue.h"

typedef enum {
    PLOT_DEAD_KEYS,
    PLOT_PAUSES
} Plotted;

void draw_lanes(Area area, const Contestant *const *field, size_t count, Plotted plotted,
                Language language);
