/* Freeing a hash's dead fields, and telling who must know. Redis frees one as soon as a read trips
 * over it. Valkey's reads only look past it, and leave it to the sweep or to a write. */
#pragma once

#include "ledger.h"

/* Reports and counts a dead field that is about to be freed, or written over. */
void field_note_death(Context *ctx, Ledger *ledger, Bytes field, ExpiredBy by, int64_t late_ms);

/* Also deletes it, and logs that. It belongs to the key that the context is turned to. */
void field_expire(Context *ctx, Ledger *ledger, Object *hash, Bytes field, int64_t late_ms);

/* Frees up to `most` of the fields that are due, and returns how many. The hash is then filed
 * afresh, or deleted if it is empty. Redis: hashTypeExpire. */
size_t fields_expire_due(Context *ctx, Ledger *ledger, Db *db, Bytes key, ExpiredBy by,
                         int64_t now_ms, size_t most);
