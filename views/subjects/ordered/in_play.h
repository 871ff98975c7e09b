/* Which ebuckets or volatile set a scene is about, and what in it the step has touched. */
#pragma once

#include "subjects/ordered/ordered.h"

typedef struct {
    const Expiring *item;  /* or NULL */
    Mark mark;             /* of that item */
    const RadixNode *leaf; /* the bucket or window to look at; NULL if there is no tree */
    Mark leaf_mark;
} InPlay;

/* The event's own; or else that of the key in play; or else, for ebuckets, the database's. NULL if
 * there is none that holds anything. */
const Ebuckets *ebuckets_in_scene(const Scene *scene);
const VolatileSet *volatile_set_in_scene(const Scene *scene);

/* When the step has touched nothing in it, the eye goes to its front. */
InPlay ebuckets_in_play(const Scene *scene, const Ebuckets *ebuckets);
InPlay volatile_in_play(const Scene *scene, const VolatileSet *set);

static inline Mark item_mark(const InPlay *in_play, const Expiring *item) {
    return item == in_play->item ? in_play->mark : MARK_NONE;
}
