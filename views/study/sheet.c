/* The questions are the commands with no reply under them. A sheet that has every reply is its own
 * key, and then they all are. */
#include "study/sheet.h"

#include "host/host_memory.h"
#include "strings/cli_reply.h"
#include "strings/lines.h"
#include "study/submission.h"

#include <stdlib.h>

typedef struct {
    Sheet *sheet;
    const Script *script;
    bool is_key;
} Running;

static bool may_be_asked(const Script *script, const Input *input) {
    return input->kind == INPUT_COMMAND && input->hush == HUSH_NONE &&
           (input->was_prompted || !script->is_transcript);
}

static bool has_every_reply(const Script *script) {
    for (const Input *input = script->inputs; input < script->inputs + script->count; input++) {
        if (may_be_asked(script, input) && is_left_blank(input->expected)) {
            return false;
        }
    }
    return true;
}

static bool take_reply(void *user, const Moment *moment) {
    const Running *const running = user;
    Sheet *const sheet = running->sheet;
    const Request *const request = &moment->world->request;
    if (unsimulated_note(&sheet->unsimulated, moment) || moment->event->kind != EVENT_REPLY ||
        request->input == NULL || !may_be_asked(running->script, request->input) ||
        !(running->is_key || is_left_blank(request->input->expected))) {
        return true;
    }
    Task *const task = &sheet->tasks[request->input - running->script->inputs];
    if (task->printed == NULL) {
        task->printed = cli_reply_text(moment_printed(moment), CLI_READABLE, SIZE_MAX);
        task->key = asked_of_reply(moment).key;
        task->leeway = leeway_of(request->command, request->words.count);
        sheet->question_count++;
    }
    return true;
}

Sheet sheet_run(const Script *script, RunOptions options) {
    Sheet sheet = {must(calloc(script->count, sizeof(Task))), .count = script->count};
    Running running = {&sheet, script, has_every_reply(script)};
    Runner runner;
    runner_open(&runner, options);
    for (size_t i = 0; i < script->count && sheet.problem.kind == PROBLEM_NONE; i++) {
        const Input *const input = sheet.tasks[i].input = &script->inputs[i];
        const RunOutcome outcome =
            runner_play(&runner, input, NOT_CUT, (Listener){.hear = take_reply, .user = &running});
        if (outcome != RUN_FINISHED) {
            sheet.problem = runner_problem(&runner, outcome, input->line);
        }
    }
    runner_close(&runner);
    return sheet;
}

void sheet_release(Sheet *sheet) {
    for (size_t i = 0; i < sheet->count; i++) {
        free(sheet->tasks[i].printed);
    }
    free(sheet->tasks);
}

/* A reply that was copied whole may be of any length. */
bool task_accepts(const Task *task, Bytes written) {
    return replies_read_alike(written, bytes_of(task->printed), task->leeway) ||
           key_accepts(&task->key, written);
}
