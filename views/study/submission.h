/* Finding a student's answers in their copy of a sheet. Nothing in that copy is ever run. */
#pragma once

#include "study/sheet.h"

typedef enum {
    OUTCOME_RIGHT,
    OUTCOME_WRONG,
    OUTCOME_BLANK,
    OUTCOME_CHANGED, /* the sheet's command is not there */
    OUTCOME_COUNT
} TaskOutcome;

typedef struct {
    const Task *task;
    TaskOutcome outcome;
    size_t line; /* in the copy; 0 if the command is not there */
    Bytes written;
} Marked;

/* One for each question, for the caller to free. `original` is the text of the sheet. */
Marked *submission_mark(const Sheet *sheet, Bytes original, Bytes copy);

/* Nothing but spaces, or a line or question mark that waits for an answer. */
bool is_left_blank(Bytes text);
