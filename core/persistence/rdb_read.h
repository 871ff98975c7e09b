/* The records of a snapshot, for the loader. Redis's own function is rdbLoadRio. */
#pragma once

#include "engine_state.h"
#include "persistence/load_state.h"

/* Whether it starts as a snapshot does, of any version, Valkey's too. */
bool rdb_has_signature(Bytes file);

/* What the fields at its start say. Versions before 7 have none. */
typedef struct {
    size_t version;     /* of the format; 0 if it is no snapshot */
    int64_t written_ms; /* or 0 */
} RdbFacts;

RdbFacts rdb_facts(Bytes file, Pool *scratch);

void rdb_read_header(Loader *loader);
void rdb_read_record(Engine *engine, Loader *loader);
