/* A table by itself, whose keys are the numbers below KEY_COUNT, and what it should hold. */
#pragma once

#include "structures/table.h"
#include "support/rig.h"

enum {
    KEY_COUNT = 300
};

typedef struct {
    Rig *rig;
    Context *ctx;
    Table table;
    const TableEntry *held[KEY_COUNT]; /* where each was put, or NULL */
    size_t visits[KEY_COUNT];
} Bench;

Bench bench_of(const char *profile, uint64_t seed);
void bench_free(Bench *b);

/* Each fails the test unless the table agrees with `held`. */
void bench_add(Bench *b, size_t number);
void bench_drop(Bench *b, size_t number);
void bench_find(Bench *b, size_t number);

/* Adds the numbers below `count`, and finishes any rehash. */
void bench_fill(Bench *b, size_t count);
void bench_settle(Bench *b);

/* An entry's value is its number. */
size_t bench_number(const TableEntry *entry);
uint64_t bench_hash(const Bench *b, size_t number);

/* A TableVisit. */
void bench_count_visit(void *bench, const TableEntry *entry);

/* The fewest times that any of 256 entries came up, out of 200 picks for each. */
size_t bench_rarest(const char *profile, const TableEntry *(*pick)(Context *ctx, Table *table));
