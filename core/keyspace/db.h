/* A database is two dicts. `keys` maps each name to its value. `expires` maps the names that have
 * a deadline to it, and shares their strings.
 *
 * Nothing happens when a deadline passes. The key is merely dead from then on: it stays in both
 * dicts until a lookup trips over it (lazy expiry, here) or the sweep finds it (sweep.h). */
#pragma once

#include "types/object.h"

#define NO_DEADLINE INT64_C(-1)

enum {
    DB_COUNT = 16
};

typedef struct {
    size_t number;
    Dict keys;
    Dict expires;
    uint64_t sweep_cursor;
} Db;

Db db_new(size_t number);

/* A key lives through the millisecond of its deadline. */
static inline bool deadline_has_passed(int64_t deadline_ms, int64_t now_ms) {
    return deadline_ms != NO_DEADLINE && now_ms > deadline_ms;
}

/* The way commands get at a value. A dead key is deleted and reported missing. The key becomes
 * the context's current one. */
Object *db_lookup(Context *ctx, Db *db, Bytes key, int64_t now_ms);

/* Returns whether the key was dead, and is now gone. */
bool db_expire_if_dead(Context *ctx, Db *db, Bytes key, int64_t now_ms);

/* Deletes a key that is known to be dead. */
void db_expire(Context *ctx, Db *db, Bytes key, ExpiredBy by, int64_t late_ms);

/* The key must be new. The database takes over the value. */
void db_add(Context *ctx, Db *db, Bytes key, Object *value);

/* The key must exist, and keeps its deadline. Returns the old value, for the caller to free. */
Object *db_replace(Context *ctx, Db *db, Bytes key, Object *value);

/* Removes a key and its deadline, and hands over its value; or returns NULL. */
Object *db_take(Context *ctx, Db *db, Bytes key);

/* Returns whether the key was there. */
bool db_delete(Context *ctx, Db *db, Bytes key);
void db_clear(Context *ctx, Db *db);

int64_t db_deadline(Context *ctx, Db *db, Bytes key);

/* The key must exist. */
void db_set_deadline(Context *ctx, Db *db, Bytes key, int64_t deadline_ms);

/* Returns whether it had one. */
bool db_clear_deadline(Context *ctx, Db *db, Bytes key);

/* For pictures. These see dead keys too, and change nothing. */
const Object *db_peek(const Context *ctx, const Db *db, Bytes key);
int64_t db_peek_deadline(const Context *ctx, const Db *db, Bytes key);
