/* Splits a line into arguments by redis-cli's rules. Inside "double quotes", \n \r \t \b \a and
 * \xNN are escapes and a backslash protects anything else. Inside 'single quotes' only \' is. */
#pragma once

#include "base/arena.h"
#include "script/problem.h"

/* Start as {.pool = pool}. It can be reused, and each split replaces the last. */
typedef struct {
    Pool *pool;
    Bytes *at;
    size_t count;
    size_t capacity;
    char *storage;
    size_t storage_size;
    bool is_literal; /* takes curly quotes and odd spaces as data, as a server does */
} Words;

/* On failure the words before the fault remain. */
bool words_split(Words *words, Bytes line, Problem *problem);

/* Takes the arguments of a RESP request that is known to be well formed. A peek's words point into
 * it. */
void words_from_resp(Words *words, Bytes request);
void words_peek_resp(Words *words, Bytes request);
void words_release(Words *words);

/* Quick, and mostly right for a line of plain ASCII words with one space between two. */
Bytes words_guess_second(Bytes line);
