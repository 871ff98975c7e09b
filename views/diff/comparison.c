/* Listing the differences, and moving among them. */
#include "diff/comparison.h"

#include "host/host_memory.h"

#include <stdlib.h>

void comparison_settle(Comparison *comparison) {
    comparison->count = 0;
    for (size_t i = 0; i < comparison_length(comparison); i++) {
        if (input_acts(comparison_input(comparison, i)) &&
            likeness_of(comparison_outcome(comparison, 0, i),
                        comparison_outcome(comparison, 1, i)) == LIKENESS_DIFFERENT) {
            comparison->differences = array_with_room(comparison->differences, comparison->count,
                                                      &comparison->capacity, sizeof(size_t));
            comparison->differences[comparison->count++] = i;
        }
    }
}

void comparison_close(const Comparison *comparison) {
    side_close(&comparison->sides[0]);
    side_close(&comparison->sides[1]);
    free(comparison->differences);
}

bool comparison_differs(const Comparison *comparison, size_t index, Facet facet) {
    return input_acts(comparison_input(comparison, index)) &&
           facet_differs(comparison_outcome(comparison, 0, index),
                         comparison_outcome(comparison, 1, index), facet);
}

size_t comparison_rank(const Comparison *comparison, size_t index) {
    size_t low = 0;
    for (size_t high = comparison->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (comparison->differences[middle] < index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool comparison_parts_at(const Comparison *comparison, size_t index) {
    const size_t rank = comparison_rank(comparison, index);
    return rank < comparison->count && comparison->differences[rank] == index;
}

void comparison_move(Comparison *comparison, size_t from, Direction direction, bool to_difference) {
    const size_t step = (size_t)direction; /* going back past 0 wraps round, which ends the loop */
    for (size_t i = from + step; i < comparison_length(comparison); i += step) {
        if (to_difference ? comparison_parts_at(comparison, i)
                          : input_acts(comparison_input(comparison, i))) {
            comparison->at = i;
            return;
        }
    }
}
