/* A checkpoint is one memcpy. They are only a cache: one that cannot be had is simply skipped. */
#include "timeline/checkpoints.h"

#include "host/host_memory.h"
#include "host/large_block.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* So many keep any jump within about a quarter of a replay. More are kept only while they are
     * small.
     */
    AMPLE_COUNT = 5,
    AMPLE_BYTES = 48 << 20,
    /* Fewer bytes make a first run faster and a jump slower. bench_run and bench_stepping show
     * both. */
    WORLD_BYTES_PER_WORK = 56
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
    if (checkpoint->copy == NULL || checkpoint->room < arena->used) {
        const size_t room = arena->used + arena->used / 8; /* worlds grow */
        void *const larger = arena->mode == ARENA_REGION ? large_block_new(room) : NULL;
        if (larger == NULL) {
            return false;
        }
        discard(checkpoint);
        *checkpoint = (Checkpoint){.copy = larger, .room = room};
    }
    const Progress *const progress = &runner->world->progress;
    *checkpoint = (Checkpoint){progress->steps, progress->work,
                               progress->input, memcpy(checkpoint->copy, arena, arena->used),
                               arena->used,     checkpoint->room};
    return true;
}

static int64_t work_before(const Checkpoints *checkpoints, size_t index) {
    return index == 0 ? checkpoints->base.work : checkpoints->spaced[index - 1].work;
}

/* Takes out the one that leaves the smallest gap, so that they stay evenly spread. */
static Checkpoint take_least_missed(Checkpoints *checkpoints, int64_t work_now) {
    size_t least = 0;
    int64_t least_gap = INT64_MAX;
    for (size_t i = 0; i < checkpoints->count; i++) {
        const int64_t next =
            i + 1 < checkpoints->count ? checkpoints->spaced[i + 1].work : work_now;
        if (next - work_before(checkpoints, i) < least_gap) {
            least_gap = next - work_before(checkpoints, i);
            least = i;
        }
    }
    const Checkpoint taken = checkpoints->spaced[least];
    checkpoints->bytes -= taken.size;
    memmove(checkpoints->spaced + least, checkpoints->spaced + least + 1,
            (--checkpoints->count - least) * sizeof taken);
    return taken;
}

static bool is_full(const Checkpoints *checkpoints, size_t world_size) {
    const size_t needed = checkpoints->bytes + world_size;
    return needed > checkpoints->budget ||
           (needed > AMPLE_BYTES && checkpoints->count >= AMPLE_COUNT);
}

/* A large world is slow to copy, so it must also have done more work to be worth it. A long script
 * can afford still more: an input is some seven units of work, so a gap of one unit for each input
 * is a small part of the whole. */
static int64_t gap_for(const Checkpoints *checkpoints, size_t world_size) {
    const size_t copying = world_size / WORLD_BYTES_PER_WORK;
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
    const int64_t work = world->progress.work;
    const int64_t gap = work - work_before(checkpoints, checkpoints->count);
    if (gap < gap_for(checkpoints, runner->arena->used - sizeof(World))) {
        return;
    }
    /* Once there is no room for more, the gaps must grow with the history. */
    if (is_full(checkpoints, runner->arena->used) &&
        gap < (work - checkpoints->base.work) / (int64_t)(checkpoints->count + 1)) {
        return;
    }
    Checkpoint latest = {0}; /* in an old one's buffer, which is cheaper than fresh pages */
    while (checkpoints->count > 0 && is_full(checkpoints, runner->arena->used)) {
        discard(&latest);
        latest = take_least_missed(checkpoints, work);
    }
    if (save(&latest, runner)) {
        checkpoints->spaced = array_with_room(checkpoints->spaced, checkpoints->count,
                                              &checkpoints->capacity, sizeof latest);
        checkpoints->spaced[checkpoints->count++] = latest;
        checkpoints->bytes += latest.size;
    } else {
        discard(&latest);
    }
}

bool checkpoints_save_near(Checkpoints *checkpoints, const Runner *runner) {
    return save(&checkpoints->near, runner);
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
    while (checkpoints->count > 0 && checkpoints->spaced[checkpoints->count - 1].steps >= step) {
        checkpoints->bytes -= checkpoints->spaced[--checkpoints->count].size;
        discard(&checkpoints->spaced[checkpoints->count]);
    }
    if (checkpoints->near.steps >= step) {
        discard(&checkpoints->near);
    }
}

bool checkpoints_advance_base(Checkpoints *checkpoints, int64_t step) {
    if (checkpoints->count == 0 || checkpoints->spaced[0].steps >= step) {
        return false;
    }
    discard(&checkpoints->base);
    checkpoints->base = checkpoints->spaced[0];
    checkpoints->bytes -= checkpoints->base.size;
    memmove(checkpoints->spaced, checkpoints->spaced + 1,
            --checkpoints->count * sizeof(Checkpoint));
    if (checkpoints->near.work <= checkpoints->base.work) {
        discard(&checkpoints->near);
    }
    return true;
}
