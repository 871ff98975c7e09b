/* Recording inputs, replaying them, and setting them aside for a branch. */
#include "timeline/timeline.h"

#include "host/host_memory.h"
#include "script/script.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHECKPOINT_SPACING = 50000,
    /* How far behind a visit its own checkpoint goes: further, the more there is to copy. */
    NEAR_STEPS_MIN = 100,
    NEAR_STEPS_MAX = 5000,
    BYTES_PER_NEAR_STEP = 2048,
    USUAL_LINE_BYTES = 24
};

static Checkpoints first_checkpoints(const RunOptions *options) {
    return checkpoints_new(CHECKPOINT_SPACING, options->memory_limit);
}

void timeline_open(Timeline *timeline, RunOptions options) {
    *timeline = (Timeline){.checkpoints = first_checkpoints(&options)};
    runner_open(&timeline->runner, options);
}

static void release_entry(Timeline *timeline, const Entry *entry) {
    timeline->entry_bytes -= entry_size(entry);
    entry_release(entry);
}

static void truncate_to(Timeline *timeline, size_t count) {
    timeline->is_at_end = false;
    while (timeline->count > count) {
        release_entry(timeline, &timeline->entries[--timeline->count]);
    }
}

void timeline_close(Timeline *timeline) {
    while (timeline->branch != NULL) {
        timeline_return(timeline);
    }
    truncate_to(timeline, 0);
    free(timeline->entries);
    printed_release(&timeline->printed);
    checkpoints_release(&timeline->checkpoints);
    runner_close(&timeline->runner);
}

int64_t timeline_first_step(const Timeline *timeline) {
    return timeline->checkpoints.base.steps + 1;
}

size_t timeline_index(const Timeline *timeline, const Moment *moment) {
    return timeline_index_at(timeline, moment->step);
}

size_t timeline_index_at(const Timeline *timeline, int64_t step) {
    size_t low = 0;
    size_t high = timeline->count == 0 ? 0 : timeline->count - 1;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (timeline->entries[middle].last_step < step) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int64_t timeline_steps(const Timeline *timeline) {
    return timeline->count == 0 ? timeline->checkpoints.base.steps
                                : timeline->entries[timeline->count - 1].last_step;
}

size_t timeline_branch_depth(const Timeline *timeline) {
    size_t depth = 0;
    for (const Branch *branch = timeline->branch; branch != NULL; branch = branch->outer) {
        depth++;
    }
    return depth;
}

size_t timeline_inputs_before(const Timeline *timeline, size_t index) {
    return index == 0 ? timeline->forgotten : timeline->entries[index - 1].inputs_by_end;
}

/* Plays what is left of it. */
static RunOutcome play_entry(Timeline *timeline, size_t index, Listener listener) {
    const Entry *const entry = &timeline->entries[index];
    Runner *const runner = &timeline->runner;
    if (!entry->input->is_folded) {
        return runner_play(runner, entry->input, entry->cut, listener);
    }
    return runner_play_lines(runner, entry->input,
                             runner->world->progress.input -
                                 timeline_inputs_before(timeline, index),
                             listener, &(size_t){0});
}

static void push(Timeline *timeline, Entry entry) {
    timeline->entries =
        array_with_room(timeline->entries, timeline->count, &timeline->capacity, sizeof entry);
    timeline->entries[timeline->count++] = entry;
}

typedef struct {
    Timeline *timeline;
    int64_t first, last;
    Visitor *visit;
    void *user;
    int64_t
        near_from; /* the near checkpoint is due after this many steps; INT64_MAX if not wanted */
} Replay;

static bool hear_replay(void *user, const Moment *moment) {
    const Replay *const replay = user;
    const bool in_range = moment->step >= replay->first && moment->step <= replay->last;
    return (!in_range || replay->visit(replay->user, moment)) && moment->step < replay->last;
}

static bool between_replayed_turns(void *user) {
    Replay *const replay = user;
    Timeline *const timeline = replay->timeline;
    const int64_t steps = timeline->runner.world->progress.steps;
    checkpoints_offer(&timeline->checkpoints, &timeline->runner);
    if (steps < replay->first) {
        timeline->visited_step = replay->first;
        timeline->visited_turn = steps;
        if (steps >= replay->near_from) {
            checkpoints_save_near(&timeline->checkpoints, &timeline->runner);
            replay->near_from = INT64_MAX;
        }
    }
    return true;
}

/* A checkpoint can only go between turns, and one turn of the sweep may be longer than that. A
 * visit close to the last one knows from it how far back that turn began. */
static int64_t plan_near(const Timeline *timeline, int64_t first) {
    const size_t worth = NEAR_STEPS_MIN + timeline->runner.arena->used / BYTES_PER_NEAR_STEP;
    const int64_t steps = worth < NEAR_STEPS_MAX ? (int64_t)worth : NEAR_STEPS_MAX;
    int64_t from = first - steps;
    if (timeline->visited_turn < from && from <= timeline->visited_step) {
        from = timeline->visited_turn;
    }
    return from - timeline->runner.world->progress.steps > steps ? from : INT64_MAX;
}

/* If the visitor never stops it, this leaves the world whole, after the last entry. */
void timeline_scan(Timeline *timeline, int64_t first, int64_t last, Visitor *visit, void *user) {
    Runner *const runner = &timeline->runner;
    timeline->is_at_end = false;
    checkpoints_restore(&timeline->checkpoints, runner, first);
    const Progress *const progress = &runner->world->progress;
    Replay replay = {timeline, first, last, visit, user, plan_near(timeline, first)};
    size_t index = timeline_index_at(timeline, progress->steps); /* or one that has finished */
    for (RunOutcome outcome = RUN_FINISHED; outcome == RUN_FINISHED && index < timeline->count;
         index++) {
        if (progress->input < timeline->entries[index].inputs_by_end) {
            outcome = play_entry(timeline, index,
                                 (Listener){hear_replay, between_replayed_turns, &replay, first});
        }
    }
}

typedef struct {
    Timeline *timeline;
    bool may_interrupt;
    Visitor *visit; /* may be NULL */
    void *user;
    int64_t visited; /* the last step that it has seen */
} Recording;

static bool hear_new(void *user, const Moment *moment) {
    Recording *const recording = user;
    Timeline *const timeline = recording->timeline;
    entry_hear(&timeline->entries[timeline->count - 1], &timeline->printed, moment);
    if (recording->visit != NULL && moment->step > recording->visited) {
        recording->visited = moment->step;
        recording->visit(recording->user, moment);
    }
    return !recording->may_interrupt || !timeline_is_interrupted(timeline);
}

static bool between_new_turns(void *user) {
    const Recording *const recording = user;
    Timeline *const timeline = recording->timeline;
    checkpoints_offer(&timeline->checkpoints, &timeline->runner);
    return !recording->may_interrupt || !timeline_is_interrupted(timeline);
}

/* Runs one more input in a world that has had all the others. */
static Problem attempt(Recording *recording, Entry entry) {
    Timeline *const timeline = recording->timeline;
    const int64_t steps_before = timeline_steps(timeline);
    push(timeline, entry);
    const RunOutcome outcome = play_entry(timeline, timeline->count - 1,
                                          (Listener){hear_new, between_new_turns, recording, 0});
    Entry *const played = &timeline->entries[timeline->count - 1];
    const Problem problem = runner_problem(&timeline->runner, outcome, entry.input->line);
    timeline->is_at_end = outcome == RUN_FINISHED;
    if (outcome == RUN_FINISHED) {
        played->last_step = timeline->runner.world->progress.steps;
        played->inputs_by_end = timeline->runner.world->progress.input;
        timeline->entry_bytes += entry_size(played);
        return problem;
    }
    played->is_adopted = false; /* it may be tried again */
    entry_release(played);
    timeline->count--;
    checkpoints_forget_from(&timeline->checkpoints, steps_before);
    return problem;
}

static bool carry_on(void *user, const Moment *moment) {
    (void)user;
    (void)moment;
    return true;
}

static void replay_to_the_end(Timeline *timeline) {
    if (!timeline->is_at_end) {
        timeline_scan(timeline, timeline_steps(timeline), INT64_MAX, carry_on, NULL);
    }
}

/* A world that has outgrown its block is made again in a larger one. The checkpoints go, since
 * they point into the old. */
static Problem record(Recording *recording, Entry entry) {
    Timeline *const timeline = recording->timeline;
    Problem problem = attempt(recording, entry);
    while ((problem.kind == PROBLEM_MEMORY_LIMIT || problem.kind == PROBLEM_DATA_MEMORY) &&
           runner_grow(&timeline->runner)) {
        const size_t inputs_known = timeline->checkpoints.inputs_known;
        checkpoints_release(&timeline->checkpoints);
        timeline->checkpoints = first_checkpoints(&timeline->runner.options);
        timeline->checkpoints.inputs_known = inputs_known;
        replay_to_the_end(timeline);
        problem = attempt(recording, entry);
    }
    free(problem.kind != PROBLEM_NONE && entry.is_adopted ? entry.adopted : NULL);
    return problem;
}

/* For a fold that failed, so that only the line at fault and those after it are left out. */
static Problem record_line_by_line(Recording *recording, Input rest) {
    Problem problem = {.kind = PROBLEM_NONE};
    replay_to_the_end(recording->timeline);
    for (Input line; problem.kind == PROBLEM_NONE && script_unfold(&rest, &line);) {
        problem = record(recording,
                         (Entry){.adopted = input_copy(&line), .cut = NOT_CUT, .is_adopted = true});
    }
    return problem;
}

Problem timeline_append(Timeline *timeline, const Input *inputs, size_t count) {
    return timeline_append_watched(timeline, inputs, count, NULL, NULL);
}

Problem timeline_append_watched(Timeline *timeline, const Input *inputs, size_t count,
                                Visitor *visit, void *user) {
    replay_to_the_end(timeline);
    size_t lines = count;
    for (size_t i = 0; i < count; i++) {
        lines += inputs[i].is_folded ? inputs[i].text.length / USUAL_LINE_BYTES : 0;
    }
    size_t *const known = &timeline->checkpoints.inputs_known;
    *known = lines > *known ? lines : *known;
    Recording recording = {timeline, true, visit, user, 0};
    for (size_t i = 0; i < count; i++) {
        Problem problem = record(&recording, (Entry){.input = &inputs[i], .cut = NOT_CUT});
        if (problem.kind != PROBLEM_NONE && inputs[i].is_folded) {
            problem = record_line_by_line(&recording, inputs[i]);
        }
        if (problem.kind != PROBLEM_NONE) {
            return problem;
        }
    }
    return (Problem){.kind = PROBLEM_NONE};
}

Problem timeline_adopt(Timeline *timeline, Input *input, Visitor *visit, void *user) {
    replay_to_the_end(timeline);
    return record(&(Recording){timeline, false, visit, user, 0},
                  (Entry){.adopted = input, .cut = NOT_CUT, .is_adopted = true});
}

Problem timeline_follow(Timeline *timeline, const Input *input, int64_t cut, Visitor *visit,
                        void *user) {
    replay_to_the_end(timeline);
    return record(&(Recording){timeline, true, visit, user, 0},
                  (Entry){.input = input, .cut = cut});
}

void timeline_trim(Timeline *timeline, size_t budget) {
    while (timeline->entry_bytes > budget && timeline->branch == NULL &&
           checkpoints_advance_base(&timeline->checkpoints, timeline_steps(timeline))) {
        const size_t dropped = timeline->checkpoints.base.input - timeline->forgotten;
        for (size_t i = 0; i < dropped; i++) {
            release_entry(timeline, &timeline->entries[i]);
        }
        timeline->count -= dropped;
        timeline->forgotten += dropped;
        memmove(timeline->entries, timeline->entries + dropped, timeline->count * sizeof(Entry));
    }
}

typedef struct {
    size_t input;
    int64_t turn;
} Turn;

static bool note_turn(void *user, const Moment *moment) {
    const Progress *const progress = &moment->world->progress;
    *(Turn *)user = (Turn){progress->input, progress->current.turns};
    return true;
}

static Turn turn_of(Timeline *timeline, int64_t step) {
    Turn turn = {0};
    timeline_scan(timeline, step, step, note_turn, &turn);
    return turn;
}

bool timeline_is_present(Timeline *timeline, int64_t step) {
    if (step == timeline_steps(timeline)) {
        return true;
    }
    const Turn last = turn_of(timeline, timeline_steps(timeline));
    const Turn turn = turn_of(timeline, step);
    return turn.input == last.input && turn.turn == last.turn;
}

void timeline_branch(Timeline *timeline, int64_t step) {
    const Turn turn = turn_of(timeline, step);
    const size_t index = timeline_index_at(timeline, step);
    const Entry current = timeline->entries[index];
    const size_t count = timeline->count - index;
    Branch *const branch = must(malloc(sizeof *branch));
    *branch =
        (Branch){timeline->branch, step, index, must(calloc(count + 1, sizeof(Entry))), count};
    memcpy(branch->entries, timeline->entries + index, count * sizeof(Entry));
    timeline->branch = branch;
    timeline->count = index;
    /* The current input is run again, this time only as far as the end of the turn. */
    checkpoints_forget_from(&timeline->checkpoints, step);
    replay_to_the_end(timeline);
    record(&(Recording){timeline, false, NULL, NULL, 0},
           (Entry){.input = current.input,
                   .cut = current.cut <= turn.turn ? current.cut : turn.turn + 1});
}

int64_t timeline_return(Timeline *timeline) {
    Branch *const branch = timeline->branch;
    const int64_t step = branch->left_at;
    truncate_to(timeline, branch->index);
    for (size_t i = 0; i < branch->count; i++) {
        push(timeline, branch->entries[i]);
    }
    checkpoints_forget_from(&timeline->checkpoints, step);
    timeline->branch = branch->outer;
    free(branch->entries);
    free(branch);
    return step;
}
