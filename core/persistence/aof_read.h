/* Replaying an AOF's commands, for the loader. Redis's own function is loadSingleAppendOnlyFile. */
#pragma once

#include "engine_state.h"
#include "persistence/load_state.h"

/* Whether it starts with a command in RESP, or with a note of the time. */
bool aof_has_signature(Bytes file);

void aof_read_command(Engine *engine, Loader *loader);
