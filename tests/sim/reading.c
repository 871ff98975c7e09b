/* An outline shows a whole script as text, so that one comparison checks all of it. */
#include "sim/reading.h"

#include "host/host_memory.h"
#include "script/read.h"
#include "strings/lines.h"
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>

Script *read_valid(const char *source, ScriptFormat format) {
    Script *const script = script_read(bytes_of(source), format);
    if (script->problem.kind != PROBLEM_NONE) {
        fail_msg("problem %d on line %zu of:\n%s", (int)script->problem.kind, script->problem.line,
                 source);
    }
    return script;
}

static const char *kind_name(const Input *input) {
    static const char *const NAMES[] = {[INPUT_COMMAND] = "command",
                                        [INPUT_REPEAT] = "repeat",
                                        [INPUT_WAIT] = "wait",
                                        [INPUT_START] = "start",
                                        [INPUT_PROFILE] = "profile",
                                        [INPUT_SEED] = "seed",
                                        [INPUT_CLIENT] = "client",
                                        [INPUT_SHOW] = "show",
                                        [INPUT_LEVELS] = "levels",
                                        [INPUT_EXPECT] = "expect",
                                        [INPUT_CHAPTER] = "chapter",
                                        [INPUT_TIMEOUTS] = "timeouts",
                                        [INPUT_DISCONNECT] = "disconnect"};
    static const char *const FORMS[] = {"note", "question", "code", "table"};
    return input->kind == INPUT_NOTE ? FORMS[input->form] : NAMES[input->kind];
}

/* Lines are joined with "|", so that the outline is the same whatever ended them. */
static void print_lines(FILE *out, const char *lead, Bytes text) {
    for (Bytes line; lines_next(&text, &line); lead = "|") {
        fprintf(out, "%s%.*s", lead, (int)line.length, line.data);
    }
}

void assert_outline(const char *source, ScriptFormat format, const char *outline) {
    Script *const script = read_valid(source, format);
    char *text = NULL;
    size_t length = 0;
    FILE *const out = must(open_memstream(&text, &length));
    for (size_t i = 0; i < script->count; i++) {
        const Input *const input = &script->inputs[i];
        fprintf(out, "%zu %s", input->line, kind_name(input));
        print_lines(out, " ", input->text);
        print_lines(out, " => ", input->expected);
        fputc('\n', out);
    }
    fclose(out);
    assert_string_equal(text, outline);
    free(text);
    script_free(script);
}

void assert_problem(const char *source, ScriptFormat format, ProblemKind kind, size_t line,
                    const char *culprit) {
    Script *const script = script_read(bytes_of(source), format);
    const Problem *const problem = &script->problem;
    if (problem->kind != kind || problem->line != line) {
        fail_msg("expected problem %d on line %zu, got %d on line %zu, in:\n%s", (int)kind, line,
                 (int)problem->kind, problem->line, source);
    }
    assert_bytes(problem->culprit, culprit);
    script_free(script);
}
