/* Choosing the files to load, and setting the books straight afterwards. */
#include "persistence/restart.h"

#include "persistence/image.h"
#include "persistence/loader.h"
#include "persistence/persistence.h"

/* With the AOF on, the snapshot is never read: not even when there is no AOF to read instead. */
static LoadSource source_with(const Disk *disk, bool has_aof) {
    if (has_aof) {
        return disk->files[FILE_AOF_BASE].exists ? SOURCE_AOF : SOURCE_NOTHING;
    }
    return disk->files[FILE_RDB].exists ? SOURCE_RDB : SOURCE_NOTHING;
}

static bool starts_with_aof(const Engine *engine) {
    return engine->config_file.of[SETTING_APPEND_ONLY] != 0;
}

static int64_t latest_in(const Disk *disk, LoadSource source, bool power_too) {
    if (source == SOURCE_NOTHING) {
        return 0;
    }
    const DiskFile *const file =
        &disk->files[source == SOURCE_AOF ? disk_open_aof(disk) : FILE_RDB];
    return power_too ? file->synced_writes : file->writes;
}

int64_t restart_recoverable(const Engine *engine, bool power_too) {
    const Disk *const disk = &engine->persistence.disk;
    return latest_in(disk, source_with(disk, starts_with_aof(engine)), power_too);
}

int64_t restart_written(const Engine *engine, bool synced) {
    const Disk *const disk = &engine->persistence.disk;
    return latest_in(
        disk, source_with(disk, engine->ledger.aof.is_on && disk->files[FILE_AOF_BASE].exists),
        synced);
}

static void load(Engine *engine, LoadSource source) {
    Context *const ctx = &engine->ctx;
    const DiskFile *const files = engine->persistence.disk.files;
    const bool is_logging = engine->ledger.aof.is_on;
    const int64_t changes = engine->changes;
    engine->ledger.aof.is_on = false; /* or the replay would be logged again */
    for (Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        interest_touch_all(ctx, &engine->sessions.interests, db->number, db);
        db_clear(ctx, db);
    }
    for (FileRole role = FILE_RDB; role < FILE_COUNT; role++) {
        if (source == (role == FILE_RDB ? SOURCE_RDB : SOURCE_AOF)) {
            LoadReport report = {0};
            Loader loader =
                loader_new(engine, buffer_bytes(&files[role].bytes), source == SOURCE_AOF, &report);
            loader_advance(engine, &loader, SIZE_MAX);
            loader_release(&loader);
        }
    }
    engine->ledger.aof.is_on = is_logging;
    engine->changes = changes;
}

void restart_adopt_file(Engine *engine, FileRole role, Bytes bytes) {
    DiskFile *const file = &engine->persistence.disk.files[role];
    if (!file->exists) {
        disk_install(file, (Buffer){.pool = &engine->persistence.memory},
                     engine->persistence.writes);
    }
    buffer_append(&file->bytes, bytes);
    disk_sync(file);
}

/* At start-up nobody is waiting yet, so a missing AOF is written on the spot, with no child. */
void restart_boot(Engine *engine) {
    Persistence *const p = &engine->persistence;
    const Profile *const profile = engine->ctx.profile;
    if (engine->ctx.settings.of[SETTING_APPEND_ONLY] != 0) {
        if (!p->disk.files[FILE_AOF_BASE].exists) {
            Buffer file = {.pool = &p->memory};
            if (profile->multi_part_aof || db_total_keys(engine->dbs) > 0) {
                image_as_aof(engine, &file);
            }
            disk_install(&p->disk.files[FILE_AOF_BASE], file, p->writes);
        }
        if (profile->multi_part_aof) {
            restart_adopt_file(engine, FILE_AOF_INCR, bytes_of(""));
        }
        aof_drop_buffers(&engine->ledger.aof);
    }
    engine->ledger.aof.is_on = engine->ctx.settings.of[SETTING_APPEND_ONLY] != 0;
    p->snapshot_is_due = p->rewrite_is_due = false;
    p->sync_done_ns = 0;
    memset(engine->usage, 0, sizeof engine->usage);
    p->rewritten_bytes = disk_aof_bytes(&p->disk);
    p->saved_changes = engine->persistence.changes;
    p->saved_ms = p->synced_ms = clock_unix_ms(&engine->ctx.clock);
    engine->ledger.stats = (Stats){0};
}

void restart_reload(Engine *engine, LoadSource source) {
    load(engine, source);
}

/* Redis: loadDataFromDisk. */
void restart_after_crash(Engine *engine, bool power_too) {
    Persistence *const p = &engine->persistence;
    EMIT(engine->ctx.events, crash, .power = power_too);
    const LoadSource source = source_with(&p->disk, starts_with_aof(engine));
    const bool leaves_aof = engine->ledger.aof.is_on && !starts_with_aof(engine);
    const bool leaves_snapshot = source == SOURCE_NOTHING && p->disk.files[FILE_RDB].exists;
    const int64_t lost = p->writes - restart_recoverable(engine, power_too);
    if (power_too) {
        disk_lose_power(&p->disk);
    }
    persistence_abandon_child(engine);
    ledger_collect(&engine->ctx, &engine->ledger, INT64_MAX);
    eviction_release(&engine->eviction);
    slowlog_trim(&engine->slowlog, 0);
    engine->ctx.settings = engine->config_file; /* CONFIG SET ended with the process */
    engine->sweep.is_off = false;
    load(engine, source);
    p->writes -= lost;
    for (DiskFile *file = p->disk.files; file < p->disk.files + FILE_COUNT; file++) {
        file->writes = file->writes < p->writes ? file->writes : p->writes;
        file->synced_writes = file->synced_writes < p->writes ? file->synced_writes : p->writes;
    }
    restart_boot(engine);
    db_select(&engine->ctx, engine->dbs); /* where every connection starts again */
    EMIT(engine->ctx.events, restart, .source = source, .keys = db_total_keys(engine->dbs),
         .lost = lost, .aof_unread = leaves_aof, .rdb_unread = leaves_snapshot);
}
