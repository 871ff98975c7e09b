/* The whole keyspace as a file's bytes: an RDB snapshot, or the commands that would
 * rebuild it. Both are Redis's own formats. */
#pragma once

#include "engine_state.h"

/* Returns how many keys it holds. */
size_t image_as_rdb(const Engine *engine, Buffer *out);

/* The start of an AOF: one or the other, as aof-use-rdb-preamble says. */
void image_as_aof(const Engine *engine, Buffer *out);
