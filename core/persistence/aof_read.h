/* Replaying an AOF's commands, for the loader. Redis's own function is loadSingleAppendOnlyFile. */
#pragma once

#include "persistence/loader.h"

/* Whether it starts with a command in RESP, or with a note of the time. */
bool aof_has_signature(Bytes file);

void aof_read_command(struct Engine *engine, Loader *loader);
