/* Adding to the array, freeing it and sorting it. */
#include "types/results.h"

#include <stdlib.h>

void results_add(Results *results, Bytes name, double score) {
    if (results->count == results->capacity) {
        const size_t capacity = 2 * results->capacity + 8;
        results->at = pool_resize(results->pool, results->at, results->capacity * sizeof(Result),
                                  capacity * sizeof(Result));
        results->capacity = capacity;
    }
    results->at[results->count] = (Result){sds_new(results->pool, name), score, results->count};
    results->count++;
}

void results_clear(Results *results) {
    for (size_t i = 0; i < results->count; i++) {
        sds_free(results->pool, results->at[i].name);
    }
    results->count = 0;
}

void results_release(Results *results) {
    results_clear(results);
    pool_free(results->pool, results->at, results->capacity * sizeof(Result));
    *results = (Results){.pool = results->pool};
}

int results_by_name(const void *first, const void *second) {
    const Result *const a = first;
    const Result *const b = second;
    const int order = bytes_compare(sds_bytes(a->name), sds_bytes(b->name));
    return order != 0 ? order : (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

int results_by_score(const void *first, const void *second) {
    const Result *const a = first;
    const Result *const b = second;
    return a->score == b->score ? results_by_name(a, b)
                                : (a->score > b->score) - (a->score < b->score);
}

void results_sort(Results *results, int (*order)(const void *, const void *)) {
    if (results->count > 1) {
        qsort(results->at, results->count, sizeof(Result), order);
    }
}

size_t results_longest(const Results *results) {
    size_t most = 0;
    for (size_t i = 0; i < results->count; i++) {
        const size_t length = sds_bytes(results->at[i].name).length;
        most = length > most ? length : most;
    }
    return most;
}
