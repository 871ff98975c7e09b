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
} Words;

/* On failure the words before the fault remain. */
bool words_split(Words *words, Bytes line, Problem *problem);
void words_release(Words *words);
