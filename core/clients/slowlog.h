/* The slow log: the latest commands that kept the one thread busy for too long. Its times are the
 * modelled costs of base/clock.h. */
#pragma once

#include "clients/saved_command.h"

#include <stdint.h>

typedef struct SlowEntry {
    struct SlowEntry *older, *newer;
    int64_t id, at_seconds, spent_us;
    SavedCommand *words; /* the client's address and name, then the start of the command */
} SlowEntry;

/* Start as {.memory = {.arena = arena}}. */
typedef struct {
    SlowEntry *newest, *oldest;
    size_t count;
    int64_t next_id;
    Pool memory;
} Slowlog;

struct Call;

void slowlog_consider(const struct Call *call, int64_t spent_us);
void slowlog_trim(Slowlog *log, size_t length);
