/* A checkpoint is one memcpy. They are only a cache: one that cannot be had is simply skipped. */
#include "timeline/checkpoints.h"

#include "host/host_memory.h"
#include "host/large_block.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* So many keep any jump within a quarter of a replay. More are kept only while they are small.
     */
    AMPLE_COUNT = 8,
    AMPLE_BYTES = 48 << 20,
    /* Fewer bytes make a first run faster and a jump slower. bench_run and bench_stepping show
     * both. */
    BYTES_PER_WORK = 56
};

Checkpoints checkpoints_new(int64_t spacing, size_t budget) {
    return (Checkpoints){.spacing = spacing, .budget = budget};
}

static void discard(Checkpoint *checkpoint) {
    free(checkpoint->copy);
    *checkpoint = (Checkpoint){0};
}

void checkpoints_release(Checkpoints *checkpoints) {
    checkpoints_forget_from(checkpoints, 0);
    discard(&checkpoints->base);
    free(checkpoints->spaced);
}

static bool save(Checkpoint *checkpoint, const Runner *runner) {
    const Arena *const arena = runner->arena;
    const bool fits = checkpoint->copy != NULL && checkpoint->room >= arena->used;
    const size_t room = fits ? checkpoint->room : arena->used + arena->used / 8; /* worlds grow */
    void *const copy =
        fits ? checkpoint->copy : (arena->mode == ARENA_REGION ? large_block_new(room) : NULL);
    if (copy == NULL) {
        return false;
    }
    free(fits ? NULL : checkpoint->copy);
    const Progress *const progress = &runner->world->progress;
    *checkpoint = (Checkpoint){progress->steps, progress->work,
                               progress->input, memcpy(copy, arena, arena->used),
                               arena->used,     room};
    return true;
}

static size_t total_size(const Checkpoints *checkpoints) {
    size_t total = 0;
    for (size_t i = 0; i < checkpoints->count; i++) {
        total += checkpoints->spaced[i].size;
    }
    return total;
}

/* Keeps every other one, so that they stay evenly spread. */
static void thin(Checkpoints *checkpoints) {
    for (size_t i = 1; i < checkpoints->count; i += 2) {
        const Checkpoint dropped = checkpoints->spaced[i / 2];
        checkpoints->spaced[i / 2] = checkpoints->spaced[i];
        checkpoints->spaced[i] = dropped;
    }
    checkpoints->spares += checkpoints->count - checkpoints->count / 2;
    checkpoints->count /= 2;
}

static void discard_spares(Checkpoints *checkpoints) {
    for (; checkpoints->spares > 0; checkpoints->spares--) {
        discard(&checkpoints->spaced[checkpoints->count + checkpoints->spares - 1]);
    }
}

static bool is_full(const Checkpoints *checkpoints, size_t world_size) {
    const size_t needed = total_size(checkpoints) + world_size;
    return needed > checkpoints->budget ||
           (needed > AMPLE_BYTES && checkpoints->count >= AMPLE_COUNT);
}

/* A large world is slow to copy, so it must also have done more work to be worth it. A long script
 * can afford still more: an input is some seven units of work, so a gap of one unit for each input
 * is a small part of the whole. */
static int64_t gap_for(const Checkpoints *checkpoints, size_t world_size) {
    const size_t copying = world_size / BYTES_PER_WORK;
    const size_t affordable =
        checkpoints->inputs_known < 4 * copying ? checkpoints->inputs_known : 4 * copying;
    return checkpoints->spacing + (int64_t)(affordable > copying ? affordable : copying);
}

void checkpoints_offer(Checkpoints *checkpoints, const Runner *runner) {
    const World *const world = runner->world;
    if (world->progress.steps == 0 && world->progress.input == 0 &&
        checkpoints->base.copy == NULL && origin_has_data(world->options.origin) &&
        !world->loading.is_due) {
        save(&checkpoints->base, runner); /* history starts once the data is loaded */
    }
    const int64_t last_work = checkpoints->count == 0
                                  ? checkpoints->base.work
                                  : checkpoints->spaced[checkpoints->count - 1].work;
    const int64_t worth = gap_for(checkpoints, runner->arena->used - sizeof(World));
    if (runner->world->progress.work - last_work < worth) {
        return;
    }
    while (checkpoints->count > 0 && is_full(checkpoints, runner->arena->used)) {
        thin(checkpoints);
        checkpoints->spacing += worth; /* which doubles the gap, as thinning did */
    }
    if (checkpoints->spares == 0) {
        checkpoints->spaced = array_with_room(checkpoints->spaced, checkpoints->count,
                                              &checkpoints->capacity, sizeof(Checkpoint));
        checkpoints->spaced[checkpoints->count] = (Checkpoint){0};
        checkpoints->spares = 1;
    }
    if (save(&checkpoints->spaced[checkpoints->count], runner)) {
        checkpoints->count++;
        checkpoints->spares--;
    }
}

void checkpoints_save_near(Checkpoints *checkpoints, const Runner *runner) {
    save(&checkpoints->near, runner);
}

static const Checkpoint *latest_before(const Checkpoints *checkpoints, int64_t step) {
    const Checkpoint *const near = &checkpoints->near;
    const Checkpoint *best = near->copy != NULL && near->steps < step ? near : NULL;
    for (size_t i = 0; i < checkpoints->count && checkpoints->spaced[i].steps < step; i++) {
        if (best == NULL || checkpoints->spaced[i].work > best->work) {
            best = &checkpoints->spaced[i];
        }
    }
    return best == NULL && checkpoints->base.copy != NULL ? &checkpoints->base : best;
}

int64_t checkpoints_before(const Checkpoints *checkpoints, int64_t step) {
    const Checkpoint *const checkpoint = latest_before(checkpoints, step);
    return checkpoint == NULL ? 0 : checkpoint->steps;
}

void checkpoints_restore(const Checkpoints *checkpoints, Runner *runner, int64_t step) {
    const Checkpoint *const checkpoint = latest_before(checkpoints, step);
    if (checkpoint == NULL) {
        runner_reset(runner);
    } else {
        memcpy(runner->arena, checkpoint->copy, checkpoint->size);
    }
}

void checkpoints_forget_from(Checkpoints *checkpoints, int64_t step) {
    discard_spares(checkpoints);
    while (checkpoints->count > 0 && checkpoints->spaced[checkpoints->count - 1].steps >= step) {
        discard(&checkpoints->spaced[--checkpoints->count]);
    }
    if (checkpoints->near.steps >= step) {
        discard(&checkpoints->near);
    }
}

bool checkpoints_advance_base(Checkpoints *checkpoints, int64_t step) {
    if (checkpoints->count == 0 || checkpoints->spaced[0].steps >= step) {
        return false;
    }
    discard_spares(checkpoints);
    discard(&checkpoints->base);
    checkpoints->base = checkpoints->spaced[0];
    memmove(checkpoints->spaced, checkpoints->spaced + 1,
            --checkpoints->count * sizeof(Checkpoint));
    if (checkpoints->near.work <= checkpoints->base.work) {
        discard(&checkpoints->near);
    }
    return true;
}
