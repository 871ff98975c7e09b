/* A homework sheet: a script, session or lesson, whose commands are run for their answers. */
#pragma once

#include "script/script.h"
#include "study/answers.h"
#include "world/alike.h"
#include "world/runner.h"
#include "world/unsimulated.h"

typedef struct {
    const Input *input;
    char *printed; /* its reply, as redis-cli prints it; NULL if it is not a question */
    AnswerKey key;
    Leeway leeway;
} Task;

typedef struct {
    Task *tasks; /* one for each of the script's inputs */
    size_t count, question_count;
    UnsimulatedList unsimulated;
    Problem problem; /* if it could not be run to its end */
} Sheet;

/* The script must outlast it. */
Sheet sheet_run(const Script *script, RunOptions options);
void sheet_release(Sheet *sheet);

/* `written` may have several lines. */
bool task_accepts(const Task *task, Bytes written);
