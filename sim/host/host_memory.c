/* Exits rather than aborts, so that the terminal is put back first. */
#include "host/host_memory.h"

#include <stdio.h>
#include <stdlib.h>

void *must(void *allocated) {
    if (allocated == NULL) {
        perror("keystep");
        exit(2);
    }
    return allocated;
}

void *array_with_room(void *array, size_t count, size_t *capacity, size_t element_size) {
    if (count < *capacity) {
        return array;
    }
    *capacity = 2 * count + 8;
    return must(realloc(array, *capacity * element_size));
}
