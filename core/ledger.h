/* Who must hear of a change to the data, besides the client that asked for it: the statistics, the
 * AOF, and a forked child whose pages the change makes the system copy. The structures and the
 * databases know none of these. Their callers keep the ledger. */
#pragma once

#include "persistence/aof.h"
#include "persistence/child.h"

/* What INFO reports and CONFIG RESETSTAT clears. */
typedef struct {
    int64_t commands, errors, hits, misses, expired, evicted, lazily_freed, cycles_cut_short;
    double stale_share; /* a running average of the share of dead keys that the sweep meets */
} Stats;

typedef struct {
    Stats stats;
    Aof aof;
    Child child;
} Ledger;

/* A key is about to expire or be evicted. The log must say so: its replay does neither. */
void ledger_note_removal(Context *ctx, Ledger *ledger, size_t db, Bytes key);
