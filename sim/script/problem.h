/* What can be wrong with a script or lesson. The words for each are in the message catalogue. */
#pragma once

#include "base/bytes.h"

typedef enum {
    PROBLEM_NONE,
    PROBLEM_NOT_UTF8,
    PROBLEM_BINARY,
    PROBLEM_TOO_BIG,
    PROBLEM_OPEN_QUOTE,
    PROBLEM_AFTER_QUOTE,
    PROBLEM_CURLY_QUOTE,
    PROBLEM_ODD_SPACE,
    PROBLEM_STRAY_TEXT,
    PROBLEM_UNKNOWN_DIRECTIVE,
    PROBLEM_DIRECTIVE_USAGE,
    PROBLEM_PROFILE,
    PROBLEM_SEED,
    PROBLEM_DURATION,
    PROBLEM_REPEAT_COUNT,
    PROBLEM_COMMAND_COUNT,
    PROBLEM_RAND,
    PROBLEM_PICTURE,
    PROBLEM_LEVEL,
    PROBLEM_EVENT_KIND,
    PROBLEM_EVENT_FIELD,
    PROBLEM_CLOCK,
    PROBLEM_DELAY,
    PROBLEM_IDLE,
    PROBLEM_TRAFFIC,
    PROBLEM_CRASH,
    PROBLEM_UNENDED,
    PROBLEM_MEMORY_LIMIT,
    PROBLEM_CLIENT_LIMIT,
    PROBLEM_INTERRUPTED
} ProblemKind;

typedef struct {
    ProblemKind kind;
    size_t line;
    Bytes culprit; /* the word at fault; lasts as long as the script */
    Bytes context; /* a directive's usage, or the event kind whose field is wrong */
} Problem;

/* Fills in the problem and returns false, so that a check can end with `|| problem_set(...)`. */
static inline bool problem_set(Problem *problem, ProblemKind kind, Bytes culprit) {
    problem->kind = kind;
    problem->culprit = culprit;
    return false;
}
