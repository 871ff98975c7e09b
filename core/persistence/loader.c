/* Hands each record to the reader of its format. */
#include "persistence/loader.h"

#include "persistence/aof_read.h"
#include "persistence/rdb_read.h"

Loader loader_new(Engine *engine, Bytes file, bool is_aof, LoadReport *report) {
    Pool *const pool = &engine->persistence.memory;
    return (Loader){.file = file,
                    .is_aof = is_aof,
                    .report = report,
                    .phase = is_aof && !rdb_has_signature(file) ? LOADING_COMMANDS : LOADING_HEADER,
                    .in = {.rest = file},
                    .key = {.pool = pool},
                    .value = dumped_new(pool)};
}

void loader_release(Loader *loader) {
    buffer_release(&loader->key);
    dumped_release(&loader->value);
}

void loader_advance(Engine *engine, Loader *loader, size_t records) {
    for (; records > 0 && loader->phase != LOADING_OVER; records--) {
        loader->record = loader_offset(loader);
        if (loader->phase == LOADING_HEADER) {
            rdb_read_header(loader);
        } else if (loader->phase == LOADING_SNAPSHOT) {
            rdb_read_record(engine, loader);
        } else {
            aof_read_command(engine, loader);
        }
        db_turn_away(&engine->ctx); /* it pointed into the record */
    }
}
