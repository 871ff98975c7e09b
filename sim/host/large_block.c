/* Only Linux takes the advice, and it needs a name that POSIX does not have. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "host/large_block.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    LARGE_PAGE = 2 << 20
};

void *large_block_new(size_t size) {
    char *const block = malloc(size);
#ifdef MADV_HUGEPAGE
    /* Not for its start: a lesson's small world would have a whole large page cleared for it. */
    const size_t start = LARGE_PAGE + (size_t)(-(uintptr_t)block % LARGE_PAGE);
    if (block != NULL && size >= start + LARGE_PAGE) {
        (void)madvise(block + start, (size - start) / LARGE_PAGE * LARGE_PAGE, MADV_HUGEPAGE);
    }
#endif
    return block;
}
