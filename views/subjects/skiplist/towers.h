/* A skiplist as towers standing on their members, joined by links that carry their spans. */
#pragma once

#include "pictures/scene.h"

enum {
    TOWERS_MAX = 96
};

/* A column of the drawing. The one for a member that is still being searched for has no node. */
typedef struct {
    const SkiplistNode *node;
    Bytes member;
    double score;
} Tower;

typedef struct {
    Tower at[TOWERS_MAX]; /* in order, without the head */
    size_t count;
} Towers;

/* Which nodes to draw when at most `room` fit: those that a search for `bound` meets, then their
 * neighbours. If they fit, the choice is the same at every step of one search. `search` may be
 * NULL. */
void towers_choose(const Skiplist *list, Bound bound, const SkiplistSearch *search, size_t room,
                   Towers *towers);

/* The same for a climb: the nodes that it stands on, then their neighbours. */
void towers_choose_for_climb(const SkiplistClimb *climb, size_t room, Towers *towers);

/* The search, or the climb, that the event is part of; or NULL. */
const SkiplistSearch *event_search(const Event *event);
const SkiplistClimb *event_climb(const Event *event);

/* With no search under way, the picture stays around the member that was last touched. */
Bound resting_bound(const Scene *scene);

/* The two ends of the range that ZCOUNT or ZLEXCOUNT has just counted, and their ranks. */
typedef struct {
    const SkiplistNode *first, *last; /* both NULL after any other command */
    size_t first_rank, last_rank;
} CountedEnds;

CountedEnds counted_ends(const Scene *scene, const Skiplist *list);

/* Returns the towers it drew. `search` may be NULL. A climb through this list is drawn too. */
size_t draw_towers(const Scene *scene, Area area, const Skiplist *list,
                   const SkiplistSearch *search);

/* Its target is drawn as <name>, since nothing has changed it. */
bool seeks_a_member(const SkiplistSearch *search);
