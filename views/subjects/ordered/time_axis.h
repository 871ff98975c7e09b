/* A stretch of time drawn to scale: the deadlines in it, and where now is. */
#pragma once

#include "subjects/ordered/parts.h"

enum {
    AXIS_ROWS = 2 /* the line and its labels; the dots stand in the rows above */
};

typedef struct {
    uint64_t from_ms, to_ms; /* Unix time */
    Area area;
} TimeAxis;

/* The column of a time, or of the nearer end if it is outside. */
int axis_column(const TimeAxis *axis, uint64_t unix_ms);

void draw_time_axis(const Scene *scene, const TimeAxis *axis);

/* Stacks a dot for each item of a bag over its deadline; of a hash table, for the first few. */
void draw_dots(const Scene *scene, const InPlay *in_play, const TimeAxis *axis, const Bag *bag);

/* "now 1.5 s" */
Text now_text(const Scene *scene);

/* Wide enough for now and for all of these sorted items, of which there is at least one. */
TimeAxis axis_of_run(const Scene *scene, ItemRun run, Area area);

/* Sorted items as dots over an axis, each by its name. It draws nothing without the rows for it. */
void draw_run_to_scale(const Scene *scene, const InPlay *in_play, ItemRun run, Area area);
