/* Something with a deadline that ebuckets or a volatile set can hold: a hash's field, or a whole
 * hash. It lives inside its owner, so filing it allocates nothing for it. */
#pragma once

#include "base/clock.h"
#include "structures/sds.h"

/* Start as zero, but for the first two. Neither may change while it is filed. */
typedef struct Expiring {
    int64_t deadline_ms;   /* Unix time */
    const Sds *name;       /* for events and pictures */
    struct Expiring *next; /* in its segment, or in its chain of a hash table */
    union {
        struct Segment *segment; /* ebuckets: the last item of a segment links back to it */
        uint64_t address;        /* volatile set: hashed in place of the real one, which varies */
    };
} Expiring;

/* Events tell a deadline, or a bucket's key, as the clock on screen does: from the world's start.
 */
static inline int64_t since_start_ms(const Clock *clock, uint64_t unix_ms) {
    return (int64_t)(unix_ms - (uint64_t)(clock_unix_ms(clock) - clock_ms(clock)));
}
