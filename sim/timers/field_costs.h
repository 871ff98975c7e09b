/* What the server's own timers for fields have cost: the touches and the bytes of every hash's, and
 * of those by which a database finds its hashes.
 *
 * Each structure counts for itself, and its count goes with it when it is freed. So this reads a
 * hash's counts whenever the engine turns from it to another, and keeps the totals. */
#pragma once

#include "base/buffer.h"
#include "engine_state.h"

typedef struct {
    int64_t work;
    size_t bytes;
} FieldCost;

/* What was last read in one database. */
typedef struct {
    Table hashes;     /* from a key to its FieldCost */
    uint64_t touched; /* in the database's own ebuckets */
} Readings;

typedef struct {
    Context quiet;
    Readings readings[DB_COUNT];
    FieldCost total; /* of those readings, and of all that went before */
    Buffer current;  /* the hash whose deadlines changed last... */
    bool is_unread;  /* ...perhaps since it was read */
    size_t current_db;
} FieldCosts;

void field_costs_init(FieldCosts *costs, Arena *arena);
void field_costs_release(FieldCosts *costs);

/* Give it every event of the engine. */
void field_costs_follow(FieldCosts *costs, const Engine *engine, const Event *event, size_t db);

/* Call after each turn, since the next may free a hash without a word. */
void field_costs_settle(FieldCosts *costs, const Engine *engine);

FieldCost field_costs_total(const FieldCosts *costs, const Engine *engine);
