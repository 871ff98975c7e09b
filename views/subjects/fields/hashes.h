/* A database's hashes that have field deadlines, as its sweep meets them. */
#pragma once

#include "pictures/scene.h"

/* Redis's in order of time, or Valkey's in the order of their table. It draws its own frame. */
void draw_timed_hashes(const Scene *scene, Area area);

/* The first of them on one row, with the key in play marked. */
void draw_timed_hashes_row(const Scene *scene, Area row);

static inline bool files_hashes(const Context *ctx) {
    return ctx->profile->field_expiry == FIELDS_IN_EBUCKETS;
}
