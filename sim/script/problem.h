/* What can be wrong with a script, a lesson, or the files that a world starts from. The words for
 * each are in the message catalogue. */
#pragma once

#include "persistence/loader.h"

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
    PROBLEM_WHEEL_PART,
    PROBLEM_WHEEL_SLOTS,
    PROBLEM_WHEEL_TICK,
    PROBLEM_WHEEL_LEVELS,
    PROBLEM_CRASH,
    PROBLEM_UNENDED,
    PROBLEM_DATABASE,
    PROBLEM_MONITOR_LINE,
    PROBLEM_IS_DATA,
    PROBLEM_NEEDS_FILE,
    PROBLEM_UNREADABLE,
    PROBLEM_EMPTY_FOLDER,
    PROBLEM_MANIFEST,
    PROBLEM_DATA_TOO_BIG,
    PROBLEM_DATA_FLAW,
    PROBLEM_DATA_MEMORY,
    PROBLEM_CONFIG_LINE,
    PROBLEM_CONFIG_WORDS,
    PROBLEM_NO_SUCH_SETTING,
    PROBLEM_SETTING_NOT_SIMULATED,
    PROBLEM_CONFIG_VALUE,
    PROBLEM_MEMORY_LIMIT,
    PROBLEM_CLIENT_LIMIT,
    PROBLEM_INTERRUPTED
} ProblemKind;

typedef struct {
    ProblemKind kind;
    size_t line;
    Bytes culprit;    /* the word at fault; lasts as long as the script */
    Bytes context;    /* a directive's usage, or the event kind whose field is wrong */
    const char *file; /* that it is in, if that is not the script; or NULL */
    int error;        /* why a file could not be read, as errno has it */
    Flaw flaw;        /* in the data */
} Problem;

/* Fills in the problem and returns false, so that a check can end with `|| problem_set(...)`. */
static inline bool problem_set(Problem *problem, ProblemKind kind, Bytes culprit) {
    problem->kind = kind;
    problem->culprit = culprit;
    return false;
}
