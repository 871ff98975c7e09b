/* The timeline's one promise: however a step is reached, it is the same world and the same event.
 * Random scripts are visited, searched, branched and returned from at random, and every answer is
 * compared with a plain run from the start in a world of its own. */
#include "timeline/timeline.h"

#include "host/host_memory.h"
#include "script/read.h"
#include "sim/fingerprint.h"
#include "sim/random_script.h"
#include "sim/reading.h"
#include "support/testing.h"

#include <stdlib.h>

enum {
    ROUNDS = 12,
    VISITS = 12 /* in each round */
};

typedef struct {
    uint64_t fingerprint;
    EventKind kind;
    size_t input;
    int64_t turn;
} Step;

/* Step N is at[N - 1]. */
typedef struct {
    Step *at;
    size_t count, capacity;
} Trace;

typedef struct {
    uint64_t seed;
    Random random;
    Timeline timeline;
    Trace traces[ROUNDS + 1]; /* of the main line, then of each open branch */
    int64_t left_at[ROUNDS + 1];
    size_t depth;
    Script *scripts[ROUNDS + 1];
    size_t script_count;
    int64_t next_step; /* that a scan should come to */
} Trial;

static bool add_step(void *user, const Moment *moment) {
    Trace *const trace = user;
    const Progress *const progress = &moment->world->progress;
    trace->at = array_with_room(trace->at, trace->count, &trace->capacity, sizeof(Step));
    trace->at[trace->count++] = (Step){fingerprint_moment(moment), moment->event->kind,
                                       progress->input, progress->current.turns};
    return true;
}

/* Plays the timeline's inputs once, with no checkpoint and always in the same arena mode. */
static void retrace(Trial *t) {
    Trace *const trace = &t->traces[t->depth];
    Runner runner;
    runner_open(&runner, run_options(profile_default(), (int64_t)t->seed));
    trace->count = 0;
    for (size_t i = 0; i < t->timeline.count; i++) {
        const Entry *const entry = &t->timeline.entries[i];
        runner_play(&runner, entry->input, entry->cut, (Listener){.hear = add_step, .user = trace});
        assert_int_equal(runner.world->progress.open_count, 0);
        assert_int_equal(entry->last_step, trace->count);
    }
    runner_close(&runner);
}

static int64_t random_step(Trial *t) {
    return 1 + (int64_t)random_below(&t->random, t->traces[t->depth].count);
}

static bool compare_step(void *user, const Moment *moment) {
    Trial *const t = user;
    assert_int_equal(moment->step, t->next_step++);
    if (fingerprint_moment(moment) != t->traces[t->depth].at[moment->step - 1].fingerprint) {
        fail_msg("seed %d: step %d differs", (int)t->seed, (int)moment->step);
    }
    return true;
}

static void visit(Trial *t, int64_t first, int64_t last) {
    t->next_step = first;
    timeline_scan(&t->timeline, first, last, compare_step, t);
    assert_int_equal(t->next_step, last + 1);
}

static bool is_kind(void *kind, const Moment *moment) {
    return moment->event->kind == *(const EventKind *)kind;
}

static void search(Trial *t, int64_t from, Direction direction) {
    const Trace *const trace = &t->traces[t->depth];
    EventKind kind = trace->at[random_step(t) - 1].kind;
    int64_t nearest = 0;
    for (int64_t step = from + direction; step >= 1 && step <= (int64_t)trace->count;
         step += direction) {
        if (trace->at[step - 1].kind == kind) {
            nearest = step;
            break;
        }
    }
    assert_int_equal(timeline_find(&t->timeline, from, direction, is_kind, &kind), nearest);
}

static void wander(Trial *t) {
    const int64_t last = (int64_t)t->traces[t->depth].count;
    assert_int_equal(timeline_steps(&t->timeline), last);
    assert_int_equal(timeline_branch_depth(&t->timeline), t->depth);
    int64_t step = last;
    for (int i = 0; i < VISITS; i++) {
        visit(t, step, step);
        const int64_t moves[] = {step < last ? step + 1 : 1, step > 1 ? step - 1 : last,
                                 random_step(t)};
        step = moves[random_below(&t->random, COUNT_OF(moves))];
    }
    search(t, step, FORWARD);
    search(t, step, BACKWARD);
    visit(t, step, step + 50 < last ? step + 50 : last);
}

static void append(Trial *t, size_t lines) {
    char *const source = random_script(random_next(&t->random), lines);
    Script *const script = read_valid(source, FORMAT_TYPED);
    free(source);
    t->scripts[t->script_count++] = script;
    assert_int_equal(timeline_append(&t->timeline, script->inputs, script->count).kind,
                     PROBLEM_NONE);
    retrace(t);
}

static bool same_turn(Step a, Step b) {
    return a.input == b.input && a.turn == b.turn;
}

/* A branch keeps the past to the end of the turn, and adds only the end of a wait or a repeat. */
static void branch(Trial *t) {
    const int64_t step = random_step(t);
    const Trace *const old = &t->traces[t->depth];
    size_t kept = (size_t)step;
    while (kept < old->count && same_turn(old->at[kept], old->at[step - 1])) {
        kept++;
    }
    assert_int_equal(timeline_is_present(&t->timeline, step), kept == old->count);
    timeline_branch(&t->timeline, step);
    t->left_at[++t->depth] = step;
    retrace(t);
    const Trace *const trace = &t->traces[t->depth];
    assert_in_range(trace->count, kept, kept + 1);
    for (size_t i = 0; i < trace->count; i++) {
        const Step now = trace->at[i];
        assert_true(i < kept ? now.fingerprint == old->at[i].fingerprint
                             : now.kind == EVENT_WAIT_END || now.kind == EVENT_REPEAT_END);
    }
}

static void take_round(Trial *t) {
    const uint64_t choice = random_below(&t->random, 6);
    if (choice < 2 && t->depth > 0) {
        assert_int_equal(timeline_return(&t->timeline), t->left_at[t->depth--]);
    } else if (choice == 2) {
        append(t, 15);
    } else {
        branch(t);
        if (choice != 3) {
            append(t, 30);
        }
    }
}

static void run_trial(uint64_t seed, ArenaMode mode, Checkpoints checkpoints) {
    Trial t = {.seed = seed, .random = {seed}};
    RunOptions options = run_options(profile_default(), (int64_t)seed);
    options.mode = mode;
    options.memory_limit = 1 << 22; /* a sanitizer is slow to set up a large region */
    timeline_open(&t.timeline, options);
    t.timeline.checkpoints = checkpoints;
    append(&t, 80);
    assert_int_equal(t.timeline.checkpoints.count > 0, mode == ARENA_REGION);
    for (int round = 0; round < ROUNDS; round++) {
        wander(&t);
        take_round(&t);
    }
    for (; t.depth > 0; t.depth--) {
        wander(&t);
        timeline_return(&t.timeline);
    }
    visit(&t, 1, timeline_steps(&t.timeline));
    timeline_close(&t.timeline);
    for (size_t i = 0; i <= ROUNDS; i++) {
        free(t.traces[i].at);
        script_free(t.scripts[i]);
    }
}

TEST(with_checkpoints_as_close_as_they_come) {
    for (uint64_t seed = 1; seed <= 30; seed++) {
        run_trial(seed, ARENA_REGION, checkpoints_new(1, SIZE_MAX));
    }
}

TEST(with_checkpoints_being_thinned) {
    for (uint64_t seed = 31; seed <= 45; seed++) {
        run_trial(seed, ARENA_REGION, checkpoints_new(1, 300000));
    }
}

TEST(by_replay_alone) {
    for (uint64_t seed = 46; seed <= 55; seed++) {
        run_trial(seed, ARENA_PASS_THROUGH, checkpoints_new(1, SIZE_MAX));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_checkpoints_as_close_as_they_come),
        cmocka_unit_test(with_checkpoints_being_thinned),
        cmocka_unit_test(by_replay_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
