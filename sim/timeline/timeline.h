/* The timeline: a list of inputs, and one way to look at any step of what they do. A visit restores
 * the nearest checkpoint, replays, and calls back from inside the event, with the engine stopped
 * in mid-stride. Forward, back and jump are all that same path, and no history of events is kept.
 */
#pragma once

#include "timeline/checkpoints.h"
#include "timeline/entry.h"

#include <signal.h>

/* What a branch set aside. */
typedef struct Branch {
    struct Branch *outer;
    int64_t left_at; /* the step */
    size_t index;    /* of the first entry set aside */
    Entry *entries;
    size_t count;
} Branch;

typedef struct {
    Runner runner;
    Checkpoints checkpoints;
    int64_t visited_step; /* where the latest visit began... */
    int64_t visited_turn; /* ...and how many steps came before its turn */
    Printed printed;
    Entry *entries;
    size_t count, capacity;
    size_t forgotten;   /* how many inputs came before entries[0] */
    size_t entry_bytes; /* roughly what the entries hold */
    bool is_at_end;     /* the world stands whole after the last entry, ready for another */
    Branch *branch;     /* NULL on the main line */
    /* If set while new inputs are running, they stop and the current one is undone. It ends a
     * search too. May be NULL. */
    const volatile sig_atomic_t *interrupt;
} Timeline;

static inline bool timeline_is_interrupted(const Timeline *timeline) {
    return timeline->interrupt != NULL && *timeline->interrupt != 0;
}

/* Returning false ends a scan. */
typedef bool Visitor(void *user, const Moment *moment);

void timeline_open(Timeline *timeline, RunOptions options);
void timeline_close(Timeline *timeline);

/* The steps that can be visited run from the first, which is 1 until some are forgotten, to the
 * last. */
int64_t timeline_first_step(const Timeline *timeline);
int64_t timeline_steps(const Timeline *timeline);
size_t timeline_branch_depth(const Timeline *timeline);

/* Runs new inputs after the last. They must outlive the timeline. If one meets the memory limit
 * or is interrupted, it and those after it are left out, and the result says so. */
Problem timeline_append(Timeline *timeline, const Input *inputs, size_t count);

/* The same, while `visit` sees each of their steps. It cannot stop them. */
Problem timeline_append_watched(Timeline *timeline, const Input *inputs, size_t count,
                                Visitor *visit, void *user);

/* The same for one input from input_copy(), which the timeline takes over. `visit` sees each of its
 * steps. Nothing can stop it. */
Problem timeline_adopt(Timeline *timeline, Input *input, Visitor *visit, void *user);

/* The same for one input that another timeline has had, cut short as it was there. */
Problem timeline_follow(Timeline *timeline, const Input *input, int64_t cut, Visitor *visit,
                        void *user);

/* Forgets the oldest history, a checkpoint's worth at a time, while the entries hold more than
 * `budget` bytes. It does nothing in a branch. */
void timeline_trim(Timeline *timeline, size_t budget);

/* Where in `entries` the moment's input is. */
size_t timeline_index(const Timeline *timeline, const Moment *moment);

/* The same for any step, with no replay. */
size_t timeline_index_at(const Timeline *timeline, int64_t step);

/* How many the world has finished when it starts on this entry. */
size_t timeline_inputs_before(const Timeline *timeline, size_t index);

enum {
    LOOKING_BACK_MAX = 64 /* by whatever looks back from a step, so that a screen stays cheap */
};

/* The entry at `index` if it acts; or else the one that it follows, in the same chapter; or NULL.
 */
const Entry *timeline_latest_action(const Timeline *timeline, size_t index);

/* Whether `step` is in the very last turn, so that new inputs could simply follow it. */
bool timeline_is_present(Timeline *timeline, int64_t step);

/* Sets aside all that follows the turn of `step`, which must not be in a fold. */
void timeline_branch(Timeline *timeline, int64_t step);

/* Drops the innermost branch and brings back what it set aside. Returns where that was left. */
int64_t timeline_return(Timeline *timeline);

/* Calls `visit` at each step from `first` to `last`. */
void timeline_scan(Timeline *timeline, int64_t first, int64_t last, Visitor *visit, void *user);

typedef enum {
    BACKWARD = -1,
    FORWARD = 1
} Direction;

enum {
    FOUND_NONE = 0,
    SEARCH_INTERRUPTED = -1
};

/* The nearest step past `from` at which `accept` returns true, or one of those. */
int64_t timeline_find(Timeline *timeline, int64_t from, Direction direction, Visitor *accept,
                      void *user);
