/* Active expiry: the sweep that frees dead keys which nobody looks up.
 *
 * The expires dict is in hash order, so there is no asking it what dies next. The sweep takes a
 * sample instead. A round looks at about 20 keys, carrying on from where the last one stopped,
 * and frees the dead ones. If over 10% were dead there are probably more, and it goes round again.
 * A cycle is such a run of rounds, and has a time budget, because no client is served meanwhile.
 *
 * Redis 3.0 has no cursor. It draws its 20 keys at random, and goes on if over 5 were dead. */
#pragma once

#include "keyspace/expire.h"

typedef enum {
    SWEEP_SLOW, /* from cron, on every tick */
    SWEEP_FAST  /* between commands, only while the sweep is behind */
} SweepPace;

/* The round under way, or else the latest. */
typedef struct {
    size_t number; /* within its cycle, from 1; 0 before its first */
    uint64_t start_cursor;
    size_t buckets, sampled, expired;
} SweepRound;

/* Where the sweep of hash fields stands: see field_sweep.h. */
typedef struct {
    size_t next_db;
    size_t freed_in_a_row;
    bool goes_first;
} FieldSweep;

typedef struct {
    FieldSweep fields;
    int64_t shared_us; /* of this tick's budget, that the fields have had already */
    SweepRound round;
    size_t next_db;
    bool is_off;      /* by DEBUG SET-ACTIVE-EXPIRE 0 */
    bool out_of_time; /* the last cycle met its budget */
    int64_t last_fast_us;
} Sweep;

int64_t sweep_budget_us(const Context *ctx, SweepPace pace);

/* How many of this table's keys a round sets out to see. */
size_t sweep_round_size(const Context *ctx, const Table *table);

/* A round with a larger share of dead keys than this is followed by another. */
size_t sweep_repeat_percent(const Context *ctx);
size_t sweep_round_percent(const SweepRound *round);

/* Whether this round calls for another. */
bool sweep_repeats_after(const Context *ctx, const SweepRound *round);

/* Two parts of a cycle: one database's rounds, here with no budget, which returns how many keys
 * they saw; and the note that it ends with. */
size_t sweep_one_db(Context *ctx, Ledger *ledger, Db *db);
void sweep_note_dead_share(Stats *stats, double share);

/* Visits each of the DB_COUNT databases in turn, until its time is up. */
void sweep_cycle(Context *ctx, Ledger *ledger, Db *dbs, Sweep *sweep, SweepPace pace);
