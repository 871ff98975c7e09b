/* A length of time, as scripts and options write it. */
#pragma once

#include "base/bytes.h"

#include <stdint.h>

enum {
    WAIT_MAX_HOURS = 1000
};

/* "1500ms", "1.5s", "5m" or "1h". */
bool duration_parse(Bytes text, int64_t *ms);
