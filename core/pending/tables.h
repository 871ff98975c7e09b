/* The behaviours of tables that differ in Redis 8.8 and Valkey 9.1: fields of Profile, and their
 * values in the two rows. Each value ends in a comma. */
#pragma once

// clang-format off
#define TABLES_FIELDS \
    bool has_cache_lines;     /* every table is of cache lines, and none a dict */ \
    bool shrinks_on_delete;   /* a database's tables too, rather than wait for cron */ \
    bool shrinks_after_removals; /* SREM, HDEL and ZREM test a table once, at their end */ \
    bool grows_in_cron;       /* a database's table that is full does not wait for the next add */ \
    bool keeps_no_values;     /* an element holds its own, so every dict has a set's entries */ \
    bool grows_only_to_add;   /* a duplicate starts no growth */ \
    bool moves_sought_bucket; /* a lookup's rehash step takes its own old bucket, if it can */ \
    bool resizes_by_halves;   /* a dict's limits are 1/8 full, and with a child 1/32 and 4 times */ \
    bool hides_empty_tables;  /* DEBUG HTSTATS says nothing of a database's table with no key */ \
    size_t entry_overcount;   /* MEMORY USAGE still counts a value in each entry */ \
    size_t hash_table_extra;  /* a hash's table also points at its fields' deadlines */

#define TABLES_8_8 \
    .sizes.entry = 16, \
    .entry_overcount = 8, \
    .shrinks_on_delete = true, \
    .shrinks_after_removals = true, \
    .grows_in_cron = true, \
    .keeps_no_values = true, \
    .grows_only_to_add = true, \
    .moves_sought_bucket = true, \
    .resizes_by_halves = true, \
    .hides_empty_tables = true,

#define TABLES_VALKEY_9_1 \
    .sizes.table = 80, \
    .sizes.bucket = 64, \
    .sizes.entry = 0, \
    .sizes.set_entry = 0, \
    .hash_table_extra = 8, \
    .has_cache_lines = true, \
    .shrinks_on_delete = true, \
    .shrinks_after_removals = true, \
    .grows_in_cron = true,
// clang-format on
