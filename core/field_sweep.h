/* Active expiry of hash fields, on each tick of cron.
 *
 * Redis has its hashes in order of their earliest deadlines. It takes them from the front until one
 * is not due, so nothing is sampled and no look is wasted.
 *
 * Valkey has them in hash order, like its keys, and samples them by the same rule as keys: see
 * keyspace/sweep.h. The two sweeps share one budget of time, and take turns to go first. */
#pragma once

#include "engine_state.h"

enum {
    FIELDS_PER_VISIT = 80 /* the most that Valkey frees in one hash before it looks up */
};

/* The most that Redis frees in one turn, of which a tick has DB_COUNT. It grows while the sweep has
 * been behind for long. */
size_t field_turn_quota(const Context *ctx, size_t freed_in_a_row);

/* Valkey's rounds in one database. Returns how many hashes they saw. */
size_t field_sweep_one_db(Engine *engine, Db *db, int64_t until_us);

/* Sweeps both keys and fields. */
void sweep_keys_and_fields(Engine *engine);
