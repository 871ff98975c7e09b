/* The whole keyspace as a file's bytes, and back: an RDB snapshot, or the commands that would
 * rebuild it. Both are Redis's own formats. */
#pragma once

#include "base/buffer.h"

struct Engine;

void image_as_rdb(const struct Engine *engine, Buffer *out);
void image_as_commands(const struct Engine *engine, Buffer *out);

/* Loads a snapshot, commands, or one followed by the other. Keys that died meanwhile are kept only
 * if `keep_dead`: an AOF's later commands may still need them. */
void image_load(struct Engine *engine, Bytes file, bool keep_dead);
