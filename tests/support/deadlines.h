/* Items to file in ebuckets or a volatile set, and the naive way to know what is filed. */
#pragma once

#include "structures/expiring.h"
#include "support/rig.h"

typedef struct {
    Rig *rig;
    Sds *name; /* of every item */
    Expiring *items;
    bool *held;
    size_t room;  /* how many items there are */
    size_t count; /* and how many are held */
} Deadlines;

Deadlines deadlines_new(size_t room);

/* Fails the test if a structure has left any memory behind. */
void deadlines_free(Deadlines *deadlines);

/* Each notes the change, and returns the item to add or remove. Times are from the world's start.
 */
Expiring *deadlines_hold(Deadlines *deadlines, size_t index, int64_t due_ms);
Expiring *deadlines_drop(Deadlines *deadlines, const Expiring *item);

/* In Unix time; INT64_MAX if nothing is held. */
int64_t deadlines_earliest(const Deadlines *deadlines);

bool deadlines_has(const Deadlines *deadlines, const Expiring *item);

/* One turn of a random run, in which the items fill up and thin out by turns: the index of an item
 * to add, or to remove if it is held. */
size_t deadlines_pick(const Deadlines *deadlines, Random *random, size_t turn);

/* A time in one of several ways, from all equal to far apart. */
enum {
    SPREAD_COUNT = 7
};
int64_t deadlines_spread(Random *random, size_t spread);
