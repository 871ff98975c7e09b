/* Reads one line of a script: a command, or a directive that starts with @. */
#pragma once

#include "script/input.h"
#include "script/words.h"

enum {
    REPEAT_MAX = 10000000
};

typedef struct {
    const char *name;
    const char *syntax;
} DirectiveHelp;

size_t directive_count(void);
DirectiveHelp directive_help(size_t index);

/* `line` is trimmed and not empty. `words` is working space, which the problem may point into. */
bool input_read(Bytes line, Words *words, Input *input, Problem *problem);

bool seed_parse(Bytes text, int64_t *seed);
