/* Something with a deadline that ebuckets or a volatile set can hold: a hash's field, or a whole
 * hash. It lives inside its owner, so filing it allocates nothing for it. */
#pragma once

#include "structures/sds.h"

/* Start as zero, but for the first two. Neither may change while it is filed. */
typedef struct Expiring {
    int64_t deadline_ms; /* Unix time */
    const Sds *name;     /* for events and pictures */
} Expiring;
