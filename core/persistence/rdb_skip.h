/* Passing over what keystep does not simulate: streams, functions and modules' data. A record does
 * not say how long it is, so even these must be walked field by field. */
#pragma once

#include "persistence/load_state.h"
#include "rdb/format.h"

bool rdb_skips_value(uint64_t code);

/* The loader holds its key. Returns whether it was sound. */
bool rdb_skip_value(Loader *loader, RdbCode code);

void rdb_skip_keyless(Loader *loader, RdbCode code);
