/* What must hold of the block in which an object holds its key. It fails the running test. */
#pragma once

#include "keyspace/db.h"

/* Every key of the database. The profile's objects must hold their keys. */
void check_keyed(const Context *ctx, const Db *db);
