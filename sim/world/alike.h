/* Whether two printed replies say the same, in any order that Redis would allow. */
#pragma once

#include "commands/table.h"

/* After its first `fixed` lines, a reply's items may change places in runs of `run`. A run of 0
 * means that the order is promised. */
typedef struct {
    size_t fixed, run;
    bool goes_on; /* the terminal then printed messages, which are no part of the reply */
} Leeway;

/* `command` may be NULL. */
Leeway leeway_of(const Command *command, size_t argc);

/* `actual` must be laid out as redis-cli does it. `expected` may be raw, and its indents, blank
 * lines and comments do not count. */
bool replies_read_alike(Bytes expected, Bytes actual, Leeway leeway);
/* The same for EXEC, where each item has the leeway of the command that it answers. */
bool transactions_read_alike(Bytes expected, Bytes actual, const Leeway *leeways, size_t count);

/* Whether dots stand for some of it, so that it cannot be judged. */
bool reply_is_abridged(Bytes expected);
