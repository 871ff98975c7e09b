/* Lazy expiry: every lookup checks the key's deadline, and frees a dead key on the spot. So no
 * client ever sees a dead key, however far behind the sweep may be. */
#pragma once

#include "keyspace/db.h"
#include "ledger.h"

/* The way commands get at a value. A dead key is deleted and reported missing. Redis: lookupKey. */
Object *expire_lookup(Context *ctx, Ledger *ledger, Db *db, Bytes key, int64_t now_ms);

/* Returns whether the key was dead, and is now gone. Redis: expireIfNeeded. */
bool expire_if_dead(Context *ctx, Ledger *ledger, Db *db, Bytes key, int64_t now_ms);

/* Deletes a key that is known to be dead. Redis: deleteExpiredKeyAndPropagate. */
void expire_key(Context *ctx, Ledger *ledger, Db *db, Bytes key, ExpiredBy by, int64_t late_ms);
