/* Storing the result of a command that reads other keys.
 *
 * Members are copied out first and the destination is replaced afterwards, so it may safely be
 * one of the sources. */
#pragma once

#include "commands/call.h"
#include "types/results.h"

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
