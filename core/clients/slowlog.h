/* The slow log: the latest commands that kept the one thread busy for too long. Its times are the
 * modelled costs of base/clock.h. */
#pragma once

#include "clients/session.h"

enum {
    SLOWLOG_CLIENT_WORDS = 2
};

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

void slowlog_add(Slowlog *log, const Session *client, const Bytes *argv, size_t argc,
                 int64_t now_ms, int64_t spent_us);
void slowlog_trim(Slowlog *log, uint64_t length);
