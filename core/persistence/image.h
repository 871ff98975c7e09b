/* The whole keyspace as a file's bytes: an RDB snapshot, or the commands that would
 * rebuild it. Both are Redis's own formats. */
#pragma once

#include "base/buffer.h"

struct Engine;

void image_as_rdb(const struct Engine *engine, Buffer *out);
void image_as_commands(const struct Engine *engine, Buffer *out);
