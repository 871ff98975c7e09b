/* Memory for a world or a copy of one. */
#pragma once

#include <stddef.h>

/* As malloc. A world's keys lie all over it, so the system is asked for large pages: that spares
 * most page faults, and most misses in the processor's cache of page addresses. */
void *large_block_new(size_t size);
