/* A database is two dicts. `keys` maps each name to its value. `expires` maps the names that have
 * a deadline to it, and shares their strings.
 *
 * Nothing happens when a deadline passes. The key is merely dead from then on: it stays in both
 * dicts until a lookup trips over it (expire.h) or the sweep finds it (sweep.h). */
#pragma once

#include "keyspace/timed_hashes.h"
#include "types/object.h"

enum {
    DB_COUNT = 16
};

typedef struct {
    size_t number;
    Table keys;
    Table expires;
    uint64_t sweep_cursor;
    TimedHashes timed_hashes;
} Db;

Db db_new(size_t number);

/* Events name a key but not its database, and a structure does not know whose value it is. Both
 * are noted in the context. Each operation below does that itself; these are for a caller that
 * comes back to a value it found earlier, or whose key is about to be freed. */
void db_select(Context *ctx, const Db *db);
void db_turn_to(Context *ctx, const Db *db, Bytes key);
void db_turn_away(Context *ctx);

/* In all DB_COUNT databases. */
size_t db_total_keys(const Db *dbs);

/* The value, dead or alive; or NULL. Commands go through expire_lookup instead. */
Object *db_find(Context *ctx, Db *db, Bytes key);

/* The key must be new. The database takes over the value. */
void db_add(Context *ctx, Db *db, Bytes key, Object *value);

/* The key must exist, and keeps its deadline. Returns the old value, for the caller to free. */
Object *db_replace(Context *ctx, Db *db, Bytes key, Object *value);

/* The same for a caller, such as SET without KEEPTTL, that goes on to clear the deadline. */
Object *db_overwrite(Context *ctx, Db *db, Bytes key, Object *value);

/* Removes a key and its deadline, and hands over its value; or returns NULL. */
Object *db_take(Context *ctx, Db *db, Bytes key);

/* The two halves of that. The deadline goes first, as it borrows the name. The entry's name, NULL
 * if there was none, is then the caller's to free. */
bool db_take_deadline(Context *ctx, Db *db, Bytes key);
TableEntry db_take_entry(Context *ctx, Db *db, Bytes key);
/* Both free every key. Releasing reports nothing: it is for tables that no longer are a database.
 */
void db_clear(Context *ctx, Db *db);
void db_release(Context *ctx, Db *db);

int64_t db_deadline(Context *ctx, Db *db, Bytes key);

/* The key must exist: just stored, for the first; and only looked up, for the second. */
void db_set_deadline(Context *ctx, Db *db, Bytes key, int64_t deadline_ms);
void db_change_deadline(Context *ctx, Db *db, Bytes key, int64_t deadline_ms);

/* Returns whether it had one. */
bool db_clear_deadline(Context *ctx, Db *db, Bytes key);

/* For a hash whose field deadlines have changed; and for a value that was filled after it was
 * added.
 */
void db_file_hash(Context *ctx, Db *db, Bytes key);
void db_file_loaded(Context *ctx, Db *db, Bytes key, const Object *value);

/* For pictures. These see dead keys too, and change nothing. */
const Object *db_peek(const Context *ctx, const Db *db, Bytes key);
int64_t db_peek_deadline(const Context *ctx, const Db *db, Bytes key);
