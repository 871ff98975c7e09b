/* What the pictures of ebuckets and of the volatile set are both made of. */
#pragma once

#include "subjects/ordered/in_play.h"

/* A deadline or a key as the clock on screen tells it; without its unit if that is too wide. */
Text time_text(const Scene *scene, uint64_t unix_ms, int width);

static inline uint64_t scene_unix_ms(const Scene *scene) {
    return (uint64_t)clock_unix_ms(&scene->ctx->clock);
}

static inline bool is_dead(const Scene *scene, const Expiring *item) {
    return deadline_has_passed(item->deadline_ms, clock_unix_ms(&scene->ctx->clock));
}

/* An item as one character: o, x once it is dead, or ◉ if it is in play. */
void draw_dot(const Scene *scene, const InPlay *in_play, const Expiring *item, Area cell);

/* Items by name, each over its deadline, in as many lines as the area has. */
typedef struct {
    const Expiring *const *items;
    size_t count;
    size_t cut;      /* the first of those that a split has moved, or 0 */
    const char *end; /* what the last of a linked list leads to; NULL for an array */
} ItemRun;

/* If they do not all fit, those around the one in play. Returns the rows used. */
int draw_items(const Scene *scene, const InPlay *in_play, ItemRun run, Area area);

/* Explains the dots that `drawing` has, and one other mark if it has that. */
void draw_dot_legend(const Scene *scene, const InPlay *in_play, Message other, Area row,
                     Area drawing);

/* Where to start, so that `room` leaves in a row include this one: from the first, if that does. */
const RadixNode *first_to_show(const Radix *tree, const RadixNode *wanted, int room);

enum {
    BYTE_COLUMNS = 3
};

/* One row of a radix tree on its side: the bytes that lead to this leaf and not to the one above.
 * The top row has them all. Returns the column after it. */
int draw_branch(Area line, const Radix *tree, const RadixNode *leaf, bool is_top, Role role);
