/* The keys that clients have an interest in: those they WATCH, and those they wait for. Redis keeps
 * two dicts for each database, watched_keys and blocking_keys. Here one record serves both. */
#pragma once

#include "keyspace/db.h"

typedef struct Interest {
    Sds *key;
    size_t db;
    size_t watchers;
    int64_t version;             /* goes up whenever the key changes */
    struct Waiter *first, *last; /* in order of arrival */
    size_t waiting;
    bool is_ready; /* it is in ready_keys */
    struct Interest *next_ready;
} Interest;

typedef struct KeyWatch {
    struct KeyWatch *next;
    Interest *interest;
    int64_t version;     /* when the watch began */
    int64_t deadline_ms; /* a key that dies has changed too */
} KeyWatch;

/* One client's place in the queue for one key. */
typedef struct Waiter {
    struct Waiter *ahead, *behind;
    struct Waiter *next_key; /* of the same client */
    struct Session *session;
    Interest *interest;
} Waiter;

/* Start as zero, but for `quiet`. */
typedef struct {
    Context quiet; /* for the records' own tables: no listener, and its own memory and clock */
    Table of_db[DB_COUNT];
    Interest *first_ready, *last_ready; /* Redis's ready_keys */
} Interests;

/* Finds the record or makes one. Release it after each change: it goes once nobody needs it. */
Interest *interest_in(Interests *all, size_t db, Bytes key);
void interest_release(Interests *all, Interest *interest);

/* The key has changed: its watches are spoiled, and it may be ready for its waiters. */
void interest_touch(const Context *ctx, Interests *all, const Db *db, Bytes key);

/* The same for each key that `contents` holds, as it leaves or enters database `db`. */
void interest_touch_all(const Context *ctx, Interests *all, size_t db, const Db *contents);

/* Takes the first key off the ready list, once its waiters have been served. */
void interest_pass_ready(Interests *all);

void interest_watch(const Context *ctx, Interests *all, KeyWatch **watches, const Db *db,
                    Bytes key);
void interest_unwatch(Interests *all, KeyWatch **watches);
bool watch_is_spoiled(const KeyWatch *watch, int64_t now_ms);

/* Whether any of these keys was touched. One that is dead but not yet freed was not. */
bool watches_see_change(const KeyWatch *watches);
