/* All that one server holds. Each part is kept by its own module, which sees no other part; what
 * joins them, such as a command, takes the whole. */
#pragma once

#include "clients/session.h"
#include "clients/slowlog.h"
#include "commands/table.h"
#include "keyspace/eviction.h"
#include "keyspace/sweep.h"
#include "persistence/state.h"

typedef struct {
    int64_t calls, busy_ns;
    int64_t rejected, failed; /* refused before it ran; and ran, to answer with an error */
} Usage;

typedef struct {
    Context ctx;
    Db dbs[DB_COUNT];
    Ledger ledger;
    Sweep sweep;
    Eviction eviction;
    Sessions sessions;
    Slowlog slowlog;
    Persistence persistence;
    CommandIndex commands;
    Usage usage[COMMAND_COUNT];
    Summarizer *summarize; /* for COMMAND DOCS; may be NULL */
    Lack lacked;           /* by the latest command, because of the profile's version */
    Settings config_file;  /* the simulated redis.conf: what the next start will have */
    int64_t changes;       /* to keys, by commands, ever */
} Engine;
