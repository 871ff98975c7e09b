/* Comparing replies and events with what a script expects. */
#include "world/check.h"

#include "host/host_memory.h"
#include "strings/cli_reply.h"
#include "world/alike.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Script *script;
    size_t index, last_expect; /* the @expect lines from one to the other are being watched for */
    bool *met;                 /* by input */
    Leeway *leeways;           /* of the commands that the latest EXEC ran */
    size_t leeway_count, leeway_capacity;
    Buffer exact, readable; /* what has been printed for a command; with a count, several replies */
    int64_t reply_count;
    CheckResult result;
    bool *passed; /* by input; or NULL, to report the failures */
    CheckFailed *report;
    void *user;
} Checker;

static void judge(Checker *c, bool passed, const Input *input, const char *actual) {
    *(passed ? &c->result.passed : &c->result.failed) += 1;
    if (c->passed != NULL) {
        c->passed[input - c->script->inputs] = passed;
    } else if (!passed) {
        c->report(c->user, input, actual);
    }
}

static bool is_as_expected(const Checker *c, const Request *request, const char *printed) {
    const Bytes expected = request->input->expected;
    return request->command != NULL && request->command->handler == command_exec
               ? transactions_read_alike(expected, bytes_of(printed), c->leeways, c->leeway_count)
               : replies_read_alike(expected, bytes_of(printed),
                                    leeway_of(request->command, request->words.count));
}

static void note_queued(Checker *c, const struct multi_run_event *run) {
    c->leeway_count = run->position - 1;
    c->leeways = array_with_room(c->leeways, c->leeway_count, &c->leeway_capacity, sizeof(Leeway));
    c->leeways[c->leeway_count++] =
        leeway_of(command_find(run->words->argv, run->words->argc), run->words->argc);
}

static void add_printed(Buffer *printed, Bytes resp, CliStyle style) {
    char *const text = cli_reply_text(resp, style, SIZE_MAX);
    printed->length -= printed->length > 0 ? 1 : 0; /* the NUL that ended it */
    buffer_append(printed, (Bytes){text, strlen(text) + 1});
    free(text);
}

/* The expected reply may have been copied from redis-cli or from keystep's own screen. */
static void judge_reply(Checker *c, const Moment *moment, bool is_simulated) {
    const Request *const request = &moment->world->request;
    const Input *const input = request->input;
    add_printed(&c->exact, moment_printed(moment), CLI_EXACT);
    add_printed(&c->readable, moment_printed(moment), CLI_READABLE);
    if (input->is_counted && ++c->reply_count < input->times) {
        return;
    }
    c->met[input - c->script->inputs] = true;
    const bool agrees =
        is_as_expected(c, request, c->exact.data) || is_as_expected(c, request, c->readable.data);
    if ((agrees || is_simulated) && !reply_is_abridged(input->expected)) {
        judge(c, agrees, input, c->exact.data);
    } else {
        c->result.unjudged++;
    }
    c->exact.length = c->readable.length = 0;
    c->reply_count = 0;
}

static bool hear(void *user, const Moment *moment) {
    Checker *const c = user;
    const bool is_simulated = !unsimulated_note(&c->result.unsimulated, moment);
    if (moment->event->kind == EVENT_REPLY && moment->world->request.input->expected.length > 0) {
        judge_reply(c, moment, is_simulated);
    }
    if (moment->event->kind == EVENT_MULTI_RUN) {
        note_queued(c, &moment->event->multi_run);
    }
    if (moment->prediction != NULL) {
        c->met[moment->prediction - c->script->inputs] = true;
    }
    for (size_t i = c->index + 1; i <= c->last_expect; i++) {
        const Input *const later = &c->script->inputs[i];
        c->met[i] =
            c->met[i] || (later->kind == INPUT_EXPECT && expect_matches(later, moment->event));
    }
    return true;
}

/* An @expect is about all that has happened since the latest action began. */
static size_t last_expect_about(const Script *script, size_t action) {
    size_t last = action;
    for (size_t i = action + 1; i < script->count && !input_acts(&script->inputs[i]); i++) {
        last = script->inputs[i].kind == INPUT_EXPECT ? i : last;
    }
    return last;
}

static CheckResult check(Checker c, RunOptions options) {
    const Script *const script = c.script;
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Pool pool = {.arena = &arena};
    c.exact = c.readable = (Buffer){.pool = &pool};
    c.met = must(calloc(script->count + 1, sizeof(bool)));
    Runner runner;
    runner_open(&runner, options);
    for (; c.index < script->count; c.index++) {
        const Input *const input = &script->inputs[c.index];
        if (c.index == 0 || input_acts(input)) {
            c.last_expect = last_expect_about(script, c.index);
        }
        if (input->kind == INPUT_EXPECT) {
            judge(&c, c.met[c.index], input, NULL);
        }
        const RunOutcome outcome =
            runner_play(&runner, input, NOT_CUT, (Listener){.hear = hear, .user = &c});
        if (outcome != RUN_FINISHED) {
            c.result.problem = runner_problem(&runner, outcome, input->line);
            break;
        }
    }
    for (size_t i = 0; i < script->count && c.result.problem.kind == PROBLEM_NONE; i++) {
        const Input *const input = &script->inputs[i];
        if (!c.met[i] &&
            (input->expected.length > 0 || input->kind == INPUT_PREDICT)) { /* it never came */
            judge(&c, false, input, input->kind == INPUT_PREDICT ? NULL : "");
        }
    }
    runner_close(&runner);
    arena_reset(&arena);
    free(c.leeways);
    free(c.met);
    return c.result;
}

CheckResult check_script(const Script *script, RunOptions options, CheckFailed *report,
                         void *user) {
    return check((Checker){.script = script, .report = report, .user = user}, options);
}

CheckResult check_quietly(const Script *script, RunOptions options, bool *passed) {
    memset(passed, 0, script->count * sizeof *passed);
    return check((Checker){.script = script, .passed = passed}, options);
}

bool reply_differs(const Moment *moment) {
    const Request *const request = &moment->world->request;
    const Input *const input = request->input;
    if (moment->event->kind != EVENT_REPLY || input == NULL || input->expected.length == 0 ||
        input->is_counted || reply_is_abridged(input->expected) ||
        (request->command != NULL && request->command->handler == command_exec)) {
        return false;
    }
    bool differs = true;
    for (CliStyle style = CLI_EXACT; style <= CLI_READABLE; style++) {
        char *const printed = cli_reply_text(moment_printed(moment), style, SIZE_MAX);
        differs = differs && !replies_read_alike(input->expected, bytes_of(printed),
                                                 leeway_of(request->command, request->words.count));
        free(printed);
    }
    return differs;
}
