/* The timeline's operations, one at a time. test_timeline_routes.c mixes them at random. */
#include "timeline/timeline.h"

#include "host/host_memory.h"
#include "script/read.h"
#include "sim/fingerprint.h"
#include "sim/reading.h"
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

static const ArenaMode MODES[] = {ARENA_REGION, ARENA_PASS_THROUGH};

/* A timeline, and the scripts that must outlive it. */
typedef struct {
    Timeline timeline;
    Script *scripts[8];
    size_t script_count;
} Sitting;

static Sitting *session_new(ArenaMode mode, size_t memory_mib) {
    Sitting *const session = must(calloc(1, sizeof *session));
    RunOptions options = run_options(profile_default(), 1);
    options.mode = mode;
    options.memory_limit = memory_mib << 20;
    timeline_open(&session->timeline, options);
    return session;
}

static Problem append(Sitting *session, const char *source) {
    Script *const script = read_valid(source, FORMAT_TYPED);
    assert_true(session->script_count < COUNT_OF(session->scripts));
    session->scripts[session->script_count++] = script;
    return timeline_append(&session->timeline, script->inputs, script->count);
}

static Sitting *session_of(const char *source) {
    Sitting *const session = session_new(ARENA_REGION, 64);
    assert_int_equal(append(session, source).kind, PROBLEM_NONE);
    return session;
}

static void session_free(Sitting *session) {
    timeline_close(&session->timeline);
    for (size_t i = 0; i < session->script_count; i++) {
        script_free(session->scripts[i]);
    }
    free(session);
}

static void assert_answer(Sitting *session, const char *line, const char *reply) {
    assert_int_equal(append(session, line).kind, PROBLEM_NONE);
    assert_string_equal(session->timeline.entries[session->timeline.count - 1].reply, reply);
}

static bool is_kind(void *kind, const Moment *moment) {
    return moment->event->kind == *(const EventKind *)kind;
}

static int64_t find(Sitting *session, int64_t from, Direction direction, EventKind kind) {
    return timeline_find(&session->timeline, from, direction, is_kind, &kind);
}

static bool copy_event(void *event, const Moment *moment) {
    *(Event *)event = *moment->event;
    return true;
}

/* Only its numbers may be read. */
static Event last_event(Sitting *session) {
    Event event = {0};
    const int64_t last = timeline_steps(&session->timeline);
    timeline_scan(&session->timeline, last, last, copy_event, &event);
    return event;
}

static bool count_step(void *count, const Moment *moment) {
    (void)moment;
    ++*(int *)count;
    return true;
}

static int steps_visited(Sitting *session, int64_t first, int64_t last) {
    int count = 0;
    timeline_scan(&session->timeline, first, last, count_step, &count);
    return count;
}

TEST(a_scan_visits_only_steps_that_are_in_range) {
    Sitting *const session = session_of("");
    assert_int_equal(steps_visited(session, 1, 9), 0);
    append(session, "PING\nPING\n@expect command.reply");
    assert_int_equal(timeline_steps(&session->timeline), 4);
    assert_int_equal(steps_visited(session, 2, 3), 2);
    assert_int_equal(steps_visited(session, -3, 9), 4);
    assert_int_equal(steps_visited(session, 5, 9), 0);
    assert_int_equal(steps_visited(session, 3, 2), 0);
    assert_int_equal(steps_visited(session, 0, 0), 0);
    session_free(session);
}

TEST(an_entry_keeps_the_start_of_what_a_client_would_print) {
    Sitting *const session = session_of("SET k 张\n@repeat 2 PING\n@repeat 2 INCR k\nGET k\n"
                                        "SETRANGE long 100000 x\nGET long");
    const Entry *const entries = session->timeline.entries;
    assert_string_equal(entries[0].reply, "OK\n");
    assert_null(entries[1].reply);
    assert_contains(entries[2].reply, "(error) ERR value is not an integer");
    assert_string_equal(entries[3].reply, "\"张\"\n");
    assert_in_range(strlen(entries[5].reply), 1000, 5000);
    session_free(session);
}

TEST(find_goes_to_the_nearest_match_and_not_past_the_ends) {
    Sitting *const session = session_of("PING\nPING\nPING");
    assert_int_equal(find(session, 0, FORWARD, EVENT_COMMAND), 1);
    assert_int_equal(find(session, 1, FORWARD, EVENT_COMMAND), 3);
    assert_int_equal(find(session, 5, FORWARD, EVENT_COMMAND), 0);
    assert_int_equal(find(session, 6, FORWARD, EVENT_REPLY), 0);
    assert_int_equal(find(session, 5, BACKWARD, EVENT_COMMAND), 3);
    assert_int_equal(find(session, 7, BACKWARD, EVENT_REPLY), 6);
    assert_int_equal(find(session, 1, BACKWARD, EVENT_COMMAND), 0);
    session_free(session);
}

TEST(only_the_last_turn_is_the_present) {
    Sitting *const session = session_of("PING\nPING\n@expect command.reply");
    assert_false(timeline_is_present(&session->timeline, 2));
    assert_true(timeline_is_present(&session->timeline, 3));
    assert_true(timeline_is_present(&session->timeline, 4));
    append(session, "@repeat 1 PING");
    assert_false(timeline_is_present(&session->timeline, 7));
    assert_true(timeline_is_present(&session->timeline, 8));
    session_free(session);
}

TEST(a_branch_finishes_the_command_and_a_return_brings_back_the_rest) {
    Sitting *const session = session_of("INCR n\nINCR n\nINCR n");
    const int64_t steps = timeline_steps(&session->timeline);
    const int64_t second = find(session, 1, FORWARD, EVENT_COMMAND);
    timeline_branch(&session->timeline, second);
    assert_int_equal(timeline_branch_depth(&session->timeline), 1);
    assert_answer(session, "INCRBY n 10", "(integer) 12\n");
    assert_int_equal(timeline_return(&session->timeline), second);
    assert_int_equal(timeline_branch_depth(&session->timeline), 0);
    assert_int_equal(timeline_steps(&session->timeline), steps);
    assert_answer(session, "GET n", "\"3\"\n");
    session_free(session);
}

TEST(a_branch_cuts_a_repeat_short) {
    Sitting *const session = session_of("@repeat 9 INCR n");
    timeline_branch(&session->timeline,
                    find(session, find(session, 0, FORWARD, EVENT_REPLY), FORWARD, EVENT_COMMAND));
    assert_int_equal(last_event(session).repeat_end.times, 2);
    assert_answer(session, "GET n", "\"2\"\n");
    timeline_branch(&session->timeline, 1);
    assert_answer(session, "GET n", "(nil)\n");
    session_free(session); /* with both branches still open */
}

TEST(a_branch_cuts_a_wait_short) {
    Sitting *const session = session_of("SET a v PX 250\nSET b v PX 900\n@wait 5s");
    timeline_branch(&session->timeline, find(session, 0, FORWARD, EVENT_TIMER_FIRE));
    assert_int_equal(last_event(session).wait_end.ms, 250);
    assert_answer(session, "PTTL b", "(integer) 650\n");
    session_free(session);
}

TEST(the_memory_limit_undoes_the_input_that_met_it) {
    for (size_t i = 0; i < COUNT_OF(MODES); i++) {
        Sitting *const session = session_new(MODES[i], 1);
        session->timeline.checkpoints.spacing = 1; /* so that some fall inside that input */
        const Problem problem = append(session, "SET a 1\n@repeat 100000 SET k{i} v\nSET b 1");
        assert_int_equal(problem.kind, PROBLEM_MEMORY_LIMIT);
        assert_int_equal(problem.line, 2);
        assert_int_equal(session->timeline.count, 1);
        assert_int_equal(append(session, "SETRANGE a 9000000 x").kind, PROBLEM_MEMORY_LIMIT);
        assert_answer(session, "@repeat 500 GET a\nMGET a k1 b", "1) \"1\"\n2) (nil)\n3) (nil)\n");
        assert_answer(session, "DBSIZE", "(integer) 1\n");
        session_free(session);
    }
}

TEST(an_interrupt_stops_new_inputs_but_not_a_visit) {
    Sitting *const session = session_of("INCR n");
    volatile sig_atomic_t interrupt = 1;
    session->timeline.interrupt = &interrupt;
    const Problem problem = append(session, "\n@repeat 9 INCR n");
    assert_int_equal(problem.kind, PROBLEM_INTERRUPTED);
    assert_int_equal(problem.line, 2);
    assert_int_equal(last_event(session).kind, EVENT_REPLY);
    interrupt = 0;
    assert_answer(session, "GET n", "\"1\"\n");
    session_free(session);
}

static bool take_fingerprint(void *fingerprint, const Moment *moment) {
    *(uint64_t *)fingerprint = fingerprint_moment(moment);
    return true;
}

static uint64_t fingerprint_at(Sitting *session, int64_t step) {
    uint64_t fingerprint = 0;
    timeline_scan(&session->timeline, step, step, take_fingerprint, &fingerprint);
    return fingerprint;
}

TEST(a_far_visit_leaves_a_checkpoint_close_behind_it) {
    Sitting *const session = session_of("@repeat 10000 SET k{rand 1 50} v");
    const Checkpoints *const checkpoints = &session->timeline.checkpoints;
    const int64_t step = 30000;
    assert_int_equal(checkpoints_before(checkpoints, step), 0);
    const uint64_t from_the_start = fingerprint_at(session, step);
    const int64_t near = checkpoints_before(checkpoints, step);
    assert_in_range(near, step - 5000, step - 1);
    assert_int_equal(fingerprint_at(session, step), from_the_start);

    /* It must go when the past that it holds is changed. */
    timeline_branch(&session->timeline, near - 100);
    assert_answer(session, "FLUSHALL\n@repeat 5000 PING\nDBSIZE", "(integer) 0\n");
    assert_answer(session, "DBSIZE", "(integer) 0\n");
    timeline_return(&session->timeline);
    assert_int_equal(fingerprint_at(session, step), from_the_start);
    session_free(session);
}

TEST(stepping_inside_a_long_turn_does_not_keep_replaying_what_came_before) {
    Sitting *const session = session_of("@repeat 4000 SET k{i} v EX 9\nFLUSHALL");
    const int64_t step = timeline_steps(&session->timeline) - 10;
    const int64_t flush = find(session, step, BACKWARD, EVENT_COMMAND);
    assert_true(step - flush > 10000); /* each timer is cancelled */
    const uint64_t fingerprint = fingerprint_at(session, step);
    fingerprint_at(session, step - 1);
    assert_int_equal(checkpoints_before(&session->timeline.checkpoints, step), flush - 1);
    assert_int_equal(fingerprint_at(session, step), fingerprint);
    session_free(session);
}

TEST(checkpoints_are_thinned_to_their_budget) {
    Sitting *const session = session_of("");
    Checkpoints *const checkpoints = &session->timeline.checkpoints;
    *checkpoints = checkpoints_new(1, 10 * session->timeline.runner.arena->used);
    append(session, "@repeat 20000 INCRBY n 10000");
    size_t total = 0;
    for (size_t i = 0; i < checkpoints->count; i++) {
        total += checkpoints->spaced[i].size;
    }
    assert_in_range(total, checkpoints->budget / 3, checkpoints->budget);
    /* They must also be spread out, or a visit between two of them is slow. */
    const int64_t steps = timeline_steps(&session->timeline);
    for (int64_t step = 1; step <= steps; step += 100) {
        assert_in_range(step - checkpoints_before(checkpoints, step), 1, steps / 3);
    }
    session_free(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scan_visits_only_steps_that_are_in_range),
        cmocka_unit_test(an_entry_keeps_the_start_of_what_a_client_would_print),
        cmocka_unit_test(find_goes_to_the_nearest_match_and_not_past_the_ends),
        cmocka_unit_test(only_the_last_turn_is_the_present),
        cmocka_unit_test(a_branch_finishes_the_command_and_a_return_brings_back_the_rest),
        cmocka_unit_test(a_branch_cuts_a_repeat_short),
        cmocka_unit_test(a_branch_cuts_a_wait_short),
        cmocka_unit_test(the_memory_limit_undoes_the_input_that_met_it),
        cmocka_unit_test(an_interrupt_stops_new_inputs_but_not_a_visit),
        cmocka_unit_test(a_far_visit_leaves_a_checkpoint_close_behind_it),
        cmocka_unit_test(stepping_inside_a_long_turn_does_not_keep_replaying_what_came_before),
        cmocka_unit_test(checkpoints_are_thinned_to_their_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
