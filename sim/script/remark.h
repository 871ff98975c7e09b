/* What a reader says of a line that it had to guess about, or did not run. A remark stops nothing.
 * The words for each are in the message catalogue. */
#pragma once

#include "script/problem.h"

typedef enum {
    REMARK_TAKEN_AS_COMMAND,
    REMARK_TAKEN_AS_PROSE,
    REMARK_MARK_IS_DATA, /* a # or // that may have been meant as a comment */
    REMARK_SHELL_LINE,   /* a Redis command, but given to redis-cli on a shell's line */
    REMARK_CLI_WORD,     /* such as `help`, which redis-cli answers itself */
    REMARK_SYNOPSIS,     /* "SET KEY_NAME VALUE" */
    REMARK_PROMPT_DATABASE,
    REMARK_UNPROMPTED_BLOCK,
    REMARK_UNREADABLE, /* a fault, in a block that was only guessed to be Redis's */
    REMARK_KIND_COUNT
} RemarkKind;

typedef struct {
    RemarkKind kind;
    size_t line;
    Bytes text;      /* lasts as long as the script */
    Problem problem; /* of an unreadable line */
} Remark;

enum {
    REMARKS_KEPT = 200 /* of each kind; the rest are only counted */
};
