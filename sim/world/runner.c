/* The one place where a run is entered, and so the one place it can be abandoned to. */
#include "world/runner.h"

#include "host/host_memory.h"
#include "host/large_block.h"
#include "script/script.h"

#include <stdlib.h>
#include <sys/resource.h>

#ifndef KEYSTEP_ARENA_MODE
#define KEYSTEP_ARENA_MODE ARENA_REGION
#endif

enum {
    STOPPED_BY_LISTENER = WORLD_FLAWED + 1,
    TURNS_PER_REPORT = 4096,
    GROWTH = 4
};

size_t run_memory_limit(size_t mib, Share share) {
    struct rlimit limit;
    const bool is_less = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur / share < mib << 20;
    return is_less ? limit.rlim_cur / share : mib << 20;
}

RunOptions run_options(const Profile *profile, int64_t seed) {
    return (RunOptions){.world = {.profile = profile, .seed = seed, .detail = EVENTS_ALL},
                        .mode = KEYSTEP_ARENA_MODE,
                        .memory_limit = run_memory_limit(WORLD_MEMORY_MIB, SHARE_WITH_HISTORY)};
}

/* The system supplies the pages of a large block only as they are touched. NULL if it cannot. */
static Arena *arena_new(ArenaMode mode, size_t size) {
    Arena *const arena = large_block_new(mode == ARENA_REGION ? size : sizeof(Arena));
    if (arena != NULL) {
        arena_init(arena, mode, size);
    }
    return arena;
}

void runner_open(Runner *runner, RunOptions options) {
    Arena *const arena =
        must(arena_new(options.mode, options.memory_at_first > 0 ? options.memory_at_first
                                                                 : options.memory_limit));
    *runner =
        (Runner){.options = options, .arena = arena, .world = world_new(arena, options.world)};
}

bool runner_grow(Runner *runner) {
    const size_t size = runner->arena->limit;
    const size_t limit = runner->options.memory_limit;
    Arena *const larger = size < limit ? arena_new(runner->options.mode,
                                                   size < limit / GROWTH ? GROWTH * size : limit)
                                       : NULL;
    if (larger != NULL) {
        runner_close(runner);
        runner->arena = larger;
        runner_reset(runner);
    }
    return larger != NULL;
}

void runner_close(Runner *runner) {
    arena_reset(runner->arena);
    free(runner->arena);
}

void runner_reset(Runner *runner) {
    arena_reset(runner->arena);
    runner->world = world_new(runner->arena, runner->options.world);
}

typedef struct {
    const Runner *runner;
    Listener listener;
    jmp_buf escape;
} Run;

static void report(const Runner *runner, const Input *input) {
    if (runner->options.report != NULL) {
        runner->options.report(runner->world->loading.is_due ? NULL : input,
                               world_input_done(runner->world, input));
    }
}

static void relay(void *listener, const Moment *moment) {
    Run *const run = listener;
    if (moment->step % PULSE_STEPS == 0) { /* one turn may be long too */
        report(run->runner, moment->input);
    }
    if (!run->listener.hear(run->listener.user, moment)) {
        longjmp(run->escape, STOPPED_BY_LISTENER);
    }
}

/* Kept out of its caller: in WebAssembly, each call from a function with setjmp goes through
 * JavaScript. */
__attribute__((noinline)) static RunOutcome take_turns(Runner *runner, const Input *input,
                                                       int64_t cut, Run *run) {
    const Listener listener = run->listener;
    const MomentSink sink = {listener.hear == NULL ? NULL : relay, run, listener.from};
    runner->arena->escape = &run->escape;
    do {
        if (++runner->turns % TURNS_PER_REPORT == 0 || runner->world->loading.is_due ||
            runner->world->progress.current.is_leaping) {
            report(runner, input);
        }
        if (listener.between_turns != NULL && !listener.between_turns(listener.user)) {
            return RUN_STOPPED;
        }
    } while (!world_turn(runner->world, input, cut, sink));
    return RUN_FINISHED;
}

RunOutcome runner_play(Runner *runner, const Input *input, int64_t cut, Listener listener) {
    Run run;
    run.runner = runner;
    run.listener = listener;
    switch (setjmp(run.escape)) {
    case 0:
        return take_turns(runner, input, cut, &run);
    case ARENA_FULL:
        return RUN_OUT_OF_MEMORY;
    case WORLD_CROWDED:
        return RUN_CROWDED;
    case WORLD_FLAWED:
        return RUN_FLAWED;
    default:
        return RUN_STOPPED;
    }
}

/* Each command is unfolded some time before its turn, so that its key can be fetched meanwhile. */
RunOutcome runner_play_lines(Runner *runner, const Input *input, size_t done, Listener listener,
                             size_t *line) {
    *line = input->line;
    if (!input->is_folded) {
        return runner_play(runner, input, NOT_CUT, listener);
    }
    const size_t room = COUNT_OF(runner->unfolded);
    Input rest = *input;
    size_t unfolded = 0;
    RunOutcome outcome = RUN_FINISHED;
    for (size_t played = done; outcome == RUN_FINISHED; played++) {
        while (unfolded <= played + LOOKAHEAD_COMMANDS &&
               script_unfold(&rest, &runner->unfolded[unfolded % room])) {
            look_ahead(&runner->lookahead, runner->world, runner->unfolded[unfolded++ % room].text);
        }
        if (played == unfolded) {
            break;
        }
        *line = runner->unfolded[played % room].line;
        outcome = runner_play(runner, &runner->unfolded[played % room], NOT_CUT, listener);
    }
    return outcome;
}

Problem runner_problem(const Runner *runner, RunOutcome outcome, size_t line) {
    static const ProblemKind PROBLEMS[] = {[RUN_FINISHED] = PROBLEM_NONE,
                                           [RUN_STOPPED] = PROBLEM_INTERRUPTED,
                                           [RUN_OUT_OF_MEMORY] = PROBLEM_MEMORY_LIMIT,
                                           [RUN_CROWDED] = PROBLEM_CLIENT_LIMIT};
    const Loading *const loading = &runner->world->loading;
    if (outcome == RUN_FLAWED) {
        return (Problem){.kind = PROBLEM_DATA_FLAW,
                         .file = runner->options.world.origin->files[loading->file].path,
                         .flaw = loading->loader.flaw};
    }
    if (outcome == RUN_OUT_OF_MEMORY && origin_has_data(runner->options.world.origin) &&
        runner->world->progress.steps == 0) {
        return (Problem){.kind = PROBLEM_DATA_MEMORY,
                         .file = runner->options.world.origin->data_name};
    }
    return (Problem){.kind = PROBLEMS[outcome], .line = line};
}
