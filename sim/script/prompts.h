/* The prompts in a pasted session: Redis's, and those of other programs. */
#pragma once

#include "script/words.h"

/* "redis>" and "127.0.0.1:6379>" can only be Redis's. Any other, such as a bare ">", is taken to be
 * if a Redis command follows it somewhere in the same text. */
typedef struct {
    Bytes proven[8];
    size_t count;
    bool any; /* of either sort */
} Prompts;

/* `words` is working space. */
Prompts prompts_of(Bytes text, Words *words);

/* If the trimmed line starts with one of them, leaves in *line what was typed after it. */
bool prompts_strip(const Prompts *prompts, Bytes *line);

/* Whether it starts with a prompt that needs no proof. */
bool has_certain_prompt(Bytes line);

/* Whether it starts with a shell's, or with one such as "mysql>". */
bool has_foreign_prompt(Bytes line);
