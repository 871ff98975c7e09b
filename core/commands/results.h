/* The result of a command that reads several keys, and how it is stored.
 *
 * Members are copied out first and the destination is replaced afterwards, so it may safely be
 * one of the sources. */
#pragma once

#include "commands/call.h"

typedef struct {
    Sds *name;
    double score;
    size_t arrival; /* lets a sort keep equal members in their order */
} Result;

/* Start as {.pool = call->reply->pool}: this is working memory, not data. */
typedef struct {
    Pool *pool;
    Result *at;
    size_t count, capacity;
} Results;

void results_add(Results *results, Bytes name, double score);
void results_release(Results *results);

/* Makes `key` a new key that holds `value`: whatever it held goes, and so does its deadline. */
void store_value(Call *call, Bytes key, Object *value);

/* An empty result is not stored. It deletes the destination. */
void store_nothing(Call *call, Bytes key);

typedef enum {
    SIZED_AS_IT_GROWS,
    SIZED_BY_COUNT,  /* the number of members was known beforehand */
    SIZED_AT_THE_END /* the whole result was built first, and packed only if it fitted */
} Sizing;

/* Stores a sorted set at argv[1], and replies with its size. */
void store_sorted(Call *call, const Results *results, Sizing sizing);
