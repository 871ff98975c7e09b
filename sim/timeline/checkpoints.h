/* Saved copies of a world's arena, so that a visit need not replay from the start. They are spaced
 * by work, with one more just behind the latest visit, since the next is usually close by.
 * A pass-through arena cannot be copied, and gets none. */
#pragma once

#include "world/runner.h"

typedef struct {
    int64_t steps, work; /* of the world when it was saved */
    size_t input;
    void *copy; /* NULL if this holds nothing */
    size_t size, room;
} Checkpoint;

typedef struct {
    Checkpoint *spaced;
    size_t count, capacity;
    size_t bytes; /* that those hold */
    Checkpoint near;
    Checkpoint base; /* where history starts, after loading or once its oldest part is forgotten */
    int64_t spacing;
    size_t inputs_known; /* the most that were ever appended at once */
    size_t budget;       /* bytes, for the spaced ones */
} Checkpoints;

Checkpoints checkpoints_new(int64_t spacing, size_t budget);
void checkpoints_release(Checkpoints *checkpoints);

/* Call between turns. Saves the world if it has come far enough past the last checkpoint. */
void checkpoints_offer(Checkpoints *checkpoints, const Runner *runner);

/* False if it could not, and then the earlier one stays. */
bool checkpoints_save_near(Checkpoints *checkpoints, const Runner *runner);

/* How many steps the latest checkpoint from before `step` had taken; 0 if there is none. */
int64_t checkpoints_before(const Checkpoints *checkpoints, int64_t step);

/* Puts the world back to that checkpoint, or to its start. */
void checkpoints_restore(const Checkpoints *checkpoints, Runner *runner, int64_t step);

/* Drops those that include `step`, because what comes after it is about to change. */
void checkpoints_forget_from(Checkpoints *checkpoints, int64_t step);

/* Makes the oldest spaced checkpoint the base, if there is one from before `step`. */
bool checkpoints_advance_base(Checkpoints *checkpoints, int64_t step);
