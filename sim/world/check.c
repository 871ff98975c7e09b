/* Comparing replies and events with what a script expects. */
#include "world/check.h"

#include "support/cli_reply.h"
#include "support/host_memory.h"
#include "support/lines.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* One or two lines of a reply: the unit that may change places. */
typedef struct {
    Bytes lines[2];
} Item;

typedef struct {
    Item *at;
    size_t count, capacity;
} Items;

static int compare_items(const void *a, const void *b) {
    const Item *const x = a;
    const Item *const y = b;
    const int order = bytes_compare(x->lines[0], y->lines[0]);
    return order != 0 ? order : bytes_compare(x->lines[1], y->lines[1]);
}

/* Swaps a leading "12) " for ") ", so that it is still told apart from a reply that is no array. */
static Bytes without_number(Bytes line) {
    size_t digits = 0;
    while (digits < line.length && isdigit((unsigned char)line.data[digits])) {
        digits++;
    }
    const Bytes rest = bytes_slice(line, digits, line.length);
    return line_starts_with(rest, ") ") ? rest : line;
}

static Items read_items(Bytes text, Effect effect) {
    const bool any_order = effect == EFFECT_READS_ANY_ORDER || effect == EFFECT_READS_PAIRS;
    const size_t per_item = effect == EFFECT_READS_PAIRS ? 2 : 1;
    Items items = {0};
    size_t seen = 0;
    for (Bytes line; lines_next(&text, &line);) {
        line = line_trim(line);
        if (line.length == 0 || line.data[0] == '#') {
            continue;
        }
        if (seen % per_item == 0) {
            items.at = array_with_room(items.at, items.count, &items.capacity, sizeof(Item));
            items.at[items.count++] = (Item){0};
        }
        /* What redis-cli printed before version 6. */
        line = bytes_is(line, "(empty list or set)") ? bytes_of("(empty array)") : line;
        items.at[items.count - 1].lines[seen++ % per_item] =
            any_order ? without_number(line) : line;
    }
    if (any_order && items.count > 0) {
        qsort(items.at, items.count, sizeof(Item), compare_items);
    }
    return items;
}

bool replies_read_alike(Bytes expected, Bytes actual, Effect effect) {
    const Items a = read_items(expected, effect);
    const Items b = read_items(actual, effect);
    bool agree = a.count == b.count;
    for (size_t i = 0; i < a.count && agree; i++) {
        agree = compare_items(&a.at[i], &b.at[i]) == 0;
    }
    free(a.at);
    free(b.at);
    return agree;
}

typedef struct {
    const Script *script;
    size_t index, last_expect; /* the @expect lines from one to the other are being watched for */
    bool *met;                 /* by input */
    CheckResult result;
    CheckFailed *report;
    void *user;
} Checker;

static void judge(Checker *c, bool passed, const Input *input, const char *actual) {
    *(passed ? &c->result.passed : &c->result.failed) += 1;
    if (!passed) {
        c->report(c->user, input, actual);
    }
}

/* The expected reply may have been copied from redis-cli or from keystep's own screen. */
static void judge_reply(Checker *c, const Moment *moment) {
    const Command *const command = moment->world->request.command;
    const Effect effect = command == NULL ? EFFECT_READS : command->effect;
    const Input *const input = moment->world->request.input;
    const Bytes expected = input->expected;
    c->met[input - c->script->inputs] = true;
    const Bytes resp = moment->event->reply.resp;
    char *const actual = cli_reply_text(resp, CLI_EXACT, SIZE_MAX);
    char *const readable = cli_reply_text(resp, CLI_READABLE, SIZE_MAX);
    judge(c,
          replies_read_alike(expected, bytes_of(actual), effect) ||
              replies_read_alike(expected, bytes_of(readable), effect),
          input, actual);
    free(actual);
    free(readable);
}

static bool hear(void *user, const Moment *moment) {
    Checker *const c = user;
    if (moment->event->kind == EVENT_REPLY && moment->world->request.input->expected.length > 0) {
        judge_reply(c, moment);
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

CheckResult check_script(const Script *script, RunOptions options, CheckFailed *report,
                         void *user) {
    Checker c = {.script = script,
                 .met = must(calloc(script->count + 1, sizeof(bool))),
                 .report = report,
                 .user = user};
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
        if (runner_play(&runner, input, NOT_CUT, (Listener){hear, NULL, &c}) != RUN_FINISHED) {
            c.result.problem = (Problem){.kind = PROBLEM_MEMORY_LIMIT, .line = input->line};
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
    free(c.met);
    return c.result;
}
