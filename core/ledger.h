/* Who must hear of a change to the data, besides the client that asked for it: the statistics, the
 * AOF, a forked child whose pages the change makes the system copy, the thread that frees large
 * values, and the clients that listen. The structures and the databases know none of these. Their
 * callers keep the ledger. */
#pragma once

#include "clients/notices.h"
#include "keyspace/lazy_free.h"
#include "persistence/aof.h"
#include "persistence/child.h"

enum {
    ERROR_CODES_MAX = 16 /* more than the engine has */
};

typedef struct {
    char code[16];
    int64_t count;
} ErrorCount;

/* What INFO reports and CONFIG RESETSTAT clears. */
typedef struct {
    int64_t commands, errors, hits, misses, expired, expired_fields, evicted, lazily_freed,
        cycles_cut_short;
    ErrorCount by_code[ERROR_CODES_MAX];
    double stale_share; /* a running average of the share of dead keys that the sweep meets */
} Stats;

typedef struct {
    Stats stats;
    Aof aof;
    Child child;
    LazyFree lazy;
    Channels channels;
} Ledger;

/* A key is about to expire or be evicted. The log must say so: its replay does neither. */
void ledger_note_removal(Context *ctx, Ledger *ledger, size_t db, Bytes key, Setting lazy);

/* Frees a value that no key holds any more: in the background, if the setting `lazy` is on. */
void ledger_discard(Context *ctx, Ledger *ledger, Object *value, Setting lazy);
/* The same for a key's value. Returns whether the key was there. Redis: dbGenericDelete. */
bool ledger_delete(Context *ctx, Ledger *ledger, Db *db, Bytes key, Setting lazy);
/* Takes in what the background thread has finished by `until_ns`. */
void ledger_collect(Context *ctx, Ledger *ledger, int64_t until_ns);
