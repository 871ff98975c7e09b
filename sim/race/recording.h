/* The deadlines in a script, as a workload. */
#pragma once

#include "race/workload.h"
#include "script/script.h"
#include "world/runner.h"

typedef struct {
    KeyAction *actions; /* for the caller to free */
    size_t count;
    int64_t keys;
    int64_t end_ms;      /* of the script */
    int64_t last_due_ms; /* the latest deadline */
    Problem problem;
} Recording;

Recording recording_of(const Script *script, RunOptions options);
