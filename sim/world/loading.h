/* Filling a fresh world from its origin, before its first input. Loading takes turns, so that it
 * can show progress, but it takes no steps and no virtual time: the clock stays at the data's own.
 */
#pragma once

#include "origin/origin.h"
#include "origin/survey.h"

typedef struct {
    bool is_due;
    bool is_time_recorded; /* by a note in an AOF */
    size_t file;           /* of the origin's */
    size_t bytes_done;     /* of those before it */
    Loader loader;
    LoadReport report;
    Survey survey; /* only in a world that has all its events */
} Loading;

struct World;

/* Gives a new engine the origin's settings and time. */
void loading_begin(struct World *world);

/* A flaw in the data jumps to the arena's escape with WORLD_FLAWED. */
void loading_turn(struct World *world);

/* From 0 to 1. */
double loading_done(const struct World *world);

/* The steps that tell what was loaded. */
void loading_announce(struct World *world);
