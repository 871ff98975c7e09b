/* What must hold of field deadlines between commands. */
#pragma once

#include "keyspace/db.h"

/* Each hash's own order, and that the database knows of every hash that needs the sweep. */
void check_field_deadlines(const Context *ctx, const Db *db);
