/* Loads an RDB snapshot, an AOF's commands, or one followed by the other. The file may be
 * anybody's: nothing in it is trusted, and no length takes memory before its bytes have been seen.
 *
 * It goes a few records at a time, so that whoever drives it can show progress. */
#pragma once

#include "engine_state.h"
#include "persistence/load_state.h"

Loader loader_new(Engine *engine, Bytes file, bool is_aof, LoadReport *report);
void loader_release(Loader *loader);

/* Loads up to so many records. It ends in LOADING_OVER, with a flaw if the file has one. */
void loader_advance(Engine *engine, Loader *loader, size_t records);
