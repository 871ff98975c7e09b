/* Hands each record to the reader of its format, and keeps the books. */
#include "persistence/loader.h"

#include "engine.h"
#include "persistence/aof_read.h"
#include "persistence/rdb_read.h"

Label label_of(Bytes name) {
    Label label = {.length = name.length < sizeof label.text ? name.length : sizeof label.text};
    memcpy(label.text, name.data, label.length);
    return label;
}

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

void loader_fail(Loader *loader, FlawKind kind, Bytes subject) {
    const bool is_cut = loader->in.ran_out;
    loader->flaw = (Flaw){is_cut ? FLAW_CUT : kind, is_cut ? loader->file.length : loader->record,
                          label_of(subject)};
    loader->phase = LOADING_OVER;
}

void loader_pass_over(Loader *loader, PassedKind kind, Bytes name) {
    Passed *const passed = &loader->report->passed[kind];
    const Label label = label_of(name);
    passed->count++;
    for (size_t i = 0; i < passed->named; i++) {
        if (bytes_equal(label_bytes(&passed->names[i]), label_bytes(&label))) {
            return;
        }
    }
    passed->has_more_names = passed->named == COUNT_OF(passed->names);
    if (!passed->has_more_names) {
        passed->names[passed->named++] = label;
    }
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
        engine->ctx.key = bytes_of(""); /* it pointed into the record */
    }
}
