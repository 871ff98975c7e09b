/* Owns a world's memory and plays inputs in it. A listener may stop the run at any event; so may
 * a limit. Either abandons the turn with longjmp and leaves the world half changed, so
 * it must be reset or restored before it runs again. */
#pragma once

#include "world/lookahead.h"
#include "world/world.h"

enum {
    WORLD_MEMORY_MIB = 1024
};

/* Is told now and then how far the current input has come, from 0 to 1. With no input, it is how
 * much of the data has been loaded. */
typedef void Reporter(const Input *input, double done);

typedef struct {
    WorldOptions world;
    ArenaMode mode;
    size_t memory_limit;
    Reporter *report;       /* may be NULL */
    size_t memory_at_first; /* where untouched memory is not free; 0 to have it all at once */
} RunOptions;

typedef struct {
    RunOptions options;
    Arena *arena;
    World *world;
    unsigned turns; /* taken, for pacing the reports */
    Lookahead lookahead;
    Input unfolded[2 * LOOKAHEAD_COMMANDS]; /* the latest of a fold, at which the world may point */
} Runner;

typedef enum {
    RUN_FINISHED,
    RUN_STOPPED,
    RUN_OUT_OF_MEMORY,
    RUN_CROWDED,
    RUN_FLAWED /* the data that it starts from is */
} RunOutcome;

/* Either function may be NULL. Returning false stops the run. */
typedef struct {
    bool (*hear)(void *user, const Moment *moment);
    bool (*between_turns)(void *user);
    void *user;
    int64_t from; /* as in MomentSink */
} Listener;

/* All events, in the build's arena mode, under the usual limit or what `ulimit -v` leaves. */
RunOptions run_options(const Profile *profile, int64_t seed);

/* What the address space is divided by, to leave room for all else. */
typedef enum {
    SHARE_ALONE = 2,
    SHARE_WITH_HISTORY = 8 /* two worlds may be open, each with checkpoints worth two more */
} Share;
/* So many MiB, or a share of what `ulimit -v` allows. */
size_t run_memory_limit(size_t mib, Share share);

void runner_open(Runner *runner, RunOptions options);
void runner_close(Runner *runner);

/* Back to a world that has had no input, in a larger block elsewhere. False if it has the limit
 * already, or the host has no more. */
bool runner_grow(Runner *runner);

/* Back to a world that has had no input. */
void runner_reset(Runner *runner);

/* Plays what is left of the world's current input. */
RunOutcome runner_play(Runner *runner, const Input *input, int64_t cut, Listener listener);

/* The same for an input that may be folded, whose first `done` commands have been played. `line` is
 * left as that of the latest. */
RunOutcome runner_play_lines(Runner *runner, const Input *input, size_t done, Listener listener,
                             size_t *line);

/* What the latest outcome comes to, for an input on this line. */
Problem runner_problem(const Runner *runner, RunOutcome outcome, size_t line);
