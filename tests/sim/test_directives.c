/* What each directive accepts and refuses, and the placeholders of @repeat. */
#include "script/directives.h"

#include "script/read.h"
#include "script/template.h"
#include "sim/reading.h"
#include "support/testing.h"

#include <stdio.h>

static Script *latest;

/* The input is good until the next call. */
static const Input *read_line(const char *line, InputKind kind) {
    script_free(latest);
    latest = read_valid(line, FORMAT_TYPED);
    assert_int_equal(latest->count, 1);
    assert_int_equal(latest->inputs[0].kind, kind);
    return &latest->inputs[0];
}

static void assert_refused(const char *line, ProblemKind kind, const char *culprit) {
    assert_problem(line, FORMAT_TYPED, kind, 1, culprit);
}

TEST(a_wait_is_exact_in_any_unit) {
    static const struct {
        const char *line;
        int64_t ms;
    } CASES[] = {{"@wait 1500ms", 1500}, {"@wait 2s", 2000},         {"@wait 5m", 300000},
                 {"@wait 1h", 3600000},  {"@wait 0ms", 0},           {"@wait 1.1s", 1100},
                 {"@wait 0.001s", 1},    {"@wait 0.5h", 1800000},    {"@Wait\t2 S", 2000},
                 {"@wait 007ms", 7},     {"@wait 1000h", 3600000000}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(read_line(CASES[i].line, INPUT_WAIT)->wait_ms, CASES[i].ms);
    }
}

TEST(a_wait_that_is_unclear_or_too_long_is_refused) {
    static const char *const DURATIONS[] = {"5",
                                            "s",
                                            "-1s",
                                            "1.5ms",
                                            "1,5s",
                                            "1.2.3s",
                                            "1d",
                                            "1 2s",
                                            "1m 30s",
                                            "1001h",
                                            "1e3ms",
                                            "3600000001ms",
                                            "999999999999h",
                                            "99999999999999999999s"};
    for (size_t i = 0; i < COUNT_OF(DURATIONS); i++) {
        char line[50];
        (void)snprintf(line, sizeof line, "@wait %s", DURATIONS[i]);
        assert_refused(line, PROBLEM_DURATION, DURATIONS[i]);
    }
}

TEST(a_repeat_keeps_its_command_as_written) {
    const Input *const input = read_line("@repeat  3\tSET k{i} \"a  b\"", INPUT_REPEAT);
    assert_int_equal(input->times, 3);
    assert_bytes(input->operand, "SET k{i} \"a  b\"");
    assert_int_equal(read_line("@repeat 0 PING", INPUT_REPEAT)->times, 0);
    assert_int_equal(read_line("@repeat 10000000 PING", INPUT_REPEAT)->times, REPEAT_MAX);
    assert_refused("@repeat 10000001 PING", PROBLEM_REPEAT_COUNT, "10000001");
    assert_refused("@repeat -1 PING", PROBLEM_REPEAT_COUNT, "-1");
    assert_refused("@repeat 1,000 PING", PROBLEM_REPEAT_COUNT, "1,000");
}

TEST(a_quiet_command_is_a_command) {
    const Input *const input = read_line("@quiet SET k v", INPUT_COMMAND);
    assert_int_equal(input->hush, HUSH_INSIDE);
    assert_bytes(input->text, "SET k v");
    assert_bytes(input->operand, "SET k v");
    assert_int_equal(read_line("SET k v", INPUT_COMMAND)->hush, HUSH_NONE);
}

TEST(a_directive_cannot_wrap_another) {
    assert_refused("@repeat 2 @wait 1s", PROBLEM_DIRECTIVE_USAGE, "@repeat");
    assert_refused("@quiet @repeat 2 PING", PROBLEM_DIRECTIVE_USAGE, "@quiet");
}

TEST(a_directive_without_its_words_is_shown_its_usage) {
    for (size_t i = 0; i < directive_count(); i++) {
        if (directive_help(i).syntax[0] == '\0' || directive_help(i).syntax[0] == '[') {
            continue;
        }
        Script *const script = script_read(bytes_of(directive_help(i).name), FORMAT_TYPED);
        assert_int_equal(script->problem.kind, PROBLEM_DIRECTIVE_USAGE);
        assert_bytes(script->problem.context, directive_help(i).syntax);
        script_free(script);
    }
    assert_refused("@repeat 3", PROBLEM_DIRECTIVE_USAGE, "@repeat");
    assert_refused("@client a 1ms db=1 b", PROBLEM_DIRECTIVE_USAGE, "@client");
    assert_refused("@show bytes a b", PROBLEM_DIRECTIVE_USAGE, "@show");
    assert_refused("@ wait 1s", PROBLEM_UNKNOWN_DIRECTIVE, "@");
}

TEST(every_picture_can_be_asked_for) {
    for (size_t i = 0; i < PICTURE_COUNT; i++) {
        char line[50];
        (void)snprintf(line, sizeof line, "@show %s \"a key\"", PICTURE_NAMES[i]);
        assert_int_equal(read_line(line, INPUT_SHOW)->picture, i);
    }
    assert_int_equal(read_line("@show HEAP", INPUT_SHOW)->picture, PICTURE_HEAP);
}

TEST(seeds_and_levels_have_ranges) {
    assert_int_equal(read_line("@seed 0", INPUT_SEED)->seed, 0);
    assert_int_equal(read_line("@seed 9223372036854775807", INPUT_SEED)->seed, INT64_MAX);
    assert_refused("@seed 9223372036854775808", PROBLEM_SEED, "9223372036854775808");
    assert_bytes(read_line("@levels 1 32", INPUT_LEVELS)->operand, "1 32");
    assert_refused("@levels 33", PROBLEM_LEVEL, "33");
    assert_refused("@levels 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1",
                   PROBLEM_DIRECTIVE_USAGE, "@levels");
}

TEST(a_wheels_shape_has_limits) {
    const WheelShape shape = read_line("@timers tick=60s slots=1024", INPUT_TIMERS)->shape;
    assert_true(shape.slots == 1024 && shape.tick_ms == 60000 && shape.levels == 0);
    assert_refused("@timers slots=1", PROBLEM_WHEEL_SLOTS, "slots=1");
    assert_refused("@timers slots", PROBLEM_WHEEL_SLOTS, "slots");
    assert_refused("@timers tick=0ms", PROBLEM_WHEEL_TICK, "tick=0ms");
    assert_refused("@timers levels=7", PROBLEM_WHEEL_LEVELS, "levels=7");
    assert_refused("@timers 4", PROBLEM_WHEEL_PART, "4");
}

TEST(every_kind_of_event_can_be_expected) {
    for (size_t i = 0; i < EVENT_KIND_COUNT; i++) {
        char line[50];
        (void)snprintf(line, sizeof line, "@expect %s", event_name((EventKind)i));
        assert_int_equal(read_line(line, INPUT_EXPECT)->expected_kind, i);
    }
    assert_refused("@expect expire.delete key", PROBLEM_EVENT_FIELD, "key");
    assert_refused("@expect expire.delete =k", PROBLEM_EVENT_FIELD, "=k");
}

static void assert_filled(const char *template, int64_t count, const char *expected) {
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Buffer line = {.pool = &(Pool){.arena = &arena}};
    buffer_append(&line, bytes_of("left over"));
    assert_true(template_fill(bytes_of(template), count, &(Random){0}, &line, &(Problem){0}));
    assert_bytes(buffer_bytes(&line), expected);
    arena_reset(&arena);
}

TEST(placeholders_are_filled_and_other_braces_kept) {
    assert_filled("SET 键{i} {i}{I}", 12, "SET 键12 1212");
    assert_filled("{rand 5 5} {RAND  -3\t-3 }", 1, "5 -3");
    assert_filled("'{\"n\":{i}}' {{i}}", 7, "'{\"n\":7}' {7}");
    assert_filled("{id} {random} {} {i", 7, "{id} {random} {} {i");
    /* The widest range is the generator's first number, counted from the lowest integer. */
    assert_filled("{rand -9223372036854775808 9223372036854775807}", 1, "7070836379803831727");
}

TEST(rand_reaches_both_ends_and_no_further) {
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Buffer line = {.pool = &(Pool){.arena = &arena}};
    Random random = {1};
    unsigned digits_seen = 0;
    for (int i = 0; i < 100; i++) {
        assert_true(template_fill(bytes_of("{rand 2 4}"), 1, &random, &line, &(Problem){0}));
        digits_seen |= 1U << (line.data[0] - '0');
    }
    assert_int_equal(digits_seen, 1U << 2 | 1U << 3 | 1U << 4);
    arena_reset(&arena);
}

TEST(a_faulty_rand_is_refused) {
    assert_refused("@repeat 1 GET {rand}", PROBLEM_RAND, "{rand}");
    assert_refused("@repeat 1 GET {rand 9 1}", PROBLEM_RAND, "{rand 9 1}");
    assert_refused("@repeat 1 GET {rand 1 2 3}", PROBLEM_RAND, "{rand 1 2 3}");
    assert_refused("@repeat 1 GET {rand 1 {i}}", PROBLEM_RAND, "{rand 1 {i}");
    assert_refused("@repeat 1 GET {rand 1 2", PROBLEM_RAND, "{rand 1 2");
}

static int free_latest(void **state) {
    (void)state;
    script_free(latest);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wheels_shape_has_limits),
        cmocka_unit_test(a_wait_is_exact_in_any_unit),
        cmocka_unit_test(a_wait_that_is_unclear_or_too_long_is_refused),
        cmocka_unit_test(a_repeat_keeps_its_command_as_written),
        cmocka_unit_test(a_quiet_command_is_a_command),
        cmocka_unit_test(a_directive_cannot_wrap_another),
        cmocka_unit_test(a_directive_without_its_words_is_shown_its_usage),
        cmocka_unit_test(every_picture_can_be_asked_for),
        cmocka_unit_test(seeds_and_levels_have_ranges),
        cmocka_unit_test(every_kind_of_event_can_be_expected),
        cmocka_unit_test(placeholders_are_filled_and_other_braces_kept),
        cmocka_unit_test(rand_reaches_both_ends_and_no_further),
        cmocka_unit_test(a_faulty_rand_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, free_latest);
}
