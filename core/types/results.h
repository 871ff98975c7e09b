/* A growing array of copied members, for work that must not lean on the value they came from. */
#pragma once

#include "structures/sds.h"

typedef struct {
    Sds *name;
    double score;
    size_t arrival; /* lets a sort keep equal members in their order */
} Result;

/* Start as {.pool = pool}, with a pool for working memory rather than the data's. */
typedef struct {
    Pool *pool;
    Result *at;
    size_t count, capacity;
} Results;

void results_add(Results *results, Bytes name, double score);

/* Clearing keeps the array, for the next use. */
void results_clear(Results *results);
void results_release(Results *results);

/* Orders for results_sort. Equal names keep their order of arrival. */
int results_by_name(const void *first, const void *second);
int results_by_score(const void *first, const void *second);
void results_sort(Results *results, int (*order)(const void *, const void *));

/* The length of the longest name. */
size_t results_longest(const Results *results);
