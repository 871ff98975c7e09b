/* Small allocations outside any world. Large ones (a world, a script, a checkpoint) fail softly
 * where they are made; if even a small one fails, there is nothing sensible left to do. */
#pragma once

#include <stddef.h>

/* Returns `allocated`, or ends the program if it is NULL. */
void *must(void *allocated) __attribute__((returns_nonnull));

/* Returns the array, with room for at least one element more than `count`. */
void *array_with_room(void *array, size_t count, size_t *capacity, size_t element_size);
