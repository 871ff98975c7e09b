/* Starting and reaping children, the three fsync policies, and restarting. */
#include "persistence/persistence.h"

#include "engine.h"
#include "persistence/image.h"
#include "persistence/loader.h"

enum {
    SYNC_PERIOD_MS = 1000,
    KERNEL_SYNC_PERIOD_MS = 30000 /* Linux's usual delay */
};

void persistence_init(Engine *engine) {
    Persistence *const p = &engine->persistence;
    const Buffer empty = {.pool = &p->memory};
    *p = (Persistence){.aof = {.buffer = empty, .rewrite_buffer = empty},
                       .saved_ms = CLOCK_START_UNIX_MS,
                       .memory = {.arena = engine->ctx.memory.arena}};
}

static void drop_buffers(Aof *aof) {
    buffer_release(&aof->buffer);
    buffer_release(&aof->rewrite_buffer);
    *aof =
        (Aof){.buffer = aof->buffer, .rewrite_buffer = aof->rewrite_buffer, .selected = AOF_NO_DB};
}

void persistence_release(Engine *engine) {
    Persistence *const p = &engine->persistence;
    child_end(&engine->ctx, &p->child);
    drop_buffers(&p->aof);
    for (FileRole role = FILE_RDB; role < FILE_COUNT; role++) {
        disk_remove(&p->disk.files[role]);
    }
}

void persistence_note_removal(Context *ctx, size_t db, Bytes key) {
    child_note_write(ctx, key);
    if (ctx->aof != NULL) {
        aof_log(ctx, db, (const Bytes[]){bytes_of("DEL"), key}, 2);
    }
}

static size_t key_count(const Engine *engine) {
    size_t keys = 0;
    for (size_t db = 0; db < DB_COUNT; db++) {
        keys += dict_count(&engine->dbs[db].keys);
    }
    return keys;
}

static int64_t now_ms(const Engine *engine) {
    return clock_unix_ms(&engine->ctx.clock);
}

static void sync_if_due(Engine *engine, DiskFile *file) {
    Context *const ctx = &engine->ctx;
    Persistence *const p = &engine->persistence;
    const FsyncPolicy policy = (FsyncPolicy)ctx->settings.of[SETTING_FSYNC];
    const size_t bytes = file->bytes.length - file->synced;
    if (bytes == 0 || (policy != FSYNC_ALWAYS &&
                       now_ms(engine) - p->synced_ms <
                           (policy == FSYNC_NEVER ? KERNEL_SYNC_PERIOD_MS : SYNC_PERIOD_MS))) {
        return;
    }
    clock_spend(&ctx->clock, COST_FSYNC,
                policy == FSYNC_ALWAYS ? 1 : 0); /* else another thread waits */
    disk_sync(file);
    p->synced_ms = now_ms(engine);
    EMIT(ctx->events, aof_fsync, policy, bytes);
}

void persistence_flush(Engine *engine) {
    Persistence *const p = &engine->persistence;
    if (engine->ctx.aof == NULL) {
        return;
    }
    const FileRole role = disk_open_aof(&p->disk);
    const Bytes pending = buffer_bytes(&p->aof.buffer);
    p->aof.buffer.length = 0;
    if (role == FILE_COUNT) {
        return; /* the first rewrite is still making the file */
    }
    DiskFile *const file = &p->disk.files[role];
    if (pending.length > 0) {
        /* The kernel's delay runs from when a page is first dirtied. */
        const bool starts_delay = engine->ctx.settings.of[SETTING_FSYNC] == FSYNC_NEVER &&
                                  file->synced == file->bytes.length;
        p->synced_ms = starts_delay ? now_ms(engine) : p->synced_ms;
        buffer_append(&file->bytes, pending);
        file->writes = p->writes;
        EMIT(engine->ctx.events, aof_write, pending.length);
    }
    sync_if_due(engine, file);
}

void persistence_save(Engine *engine) {
    Context *const ctx = &engine->ctx;
    Persistence *const p = &engine->persistence;
    const int64_t busy_us = clock_busy_us(&ctx->clock);
    Buffer file = {.pool = &p->memory};
    image_as_rdb(engine, &file);
    clock_spend(&ctx->clock, COST_KEY_SAVED, key_count(engine));
    clock_spend(&ctx->clock, COST_BYTE_VISITED, file.length);
    clock_spend(&ctx->clock, COST_FSYNC, 1);
    disk_install(&p->disk.files[FILE_RDB], file, p->writes);
    p->saved_changes = engine->changes;
    p->saved_ms = now_ms(engine);
    EMIT(ctx->events, save, key_count(engine), file.length, clock_busy_us(&ctx->clock) - busy_us);
}

/* What is logged from now on must end up after what the child writes. */
static void set_aside_new_commands(Engine *engine) {
    Persistence *const p = &engine->persistence;
    DiskFile *const files = p->disk.files;
    const Aof *const aof = engine->ctx.aof;
    if (aof == NULL) {
        return;
    }
    const bool was_in_group = aof->in_group;
    aof_end_group(&engine->ctx);
    persistence_flush(engine);
    p->aof.in_group = was_in_group;
    p->aof.selected = AOF_NO_DB;
    p->aof.copies_for_rewrite = !engine->ctx.profile->multi_part_aof;
    if (engine->ctx.profile->multi_part_aof) {
        disk_sync(&files[FILE_AOF_INCR]);
        files[FILE_AOF_NEXT].number = files[FILE_AOF_INCR].number;
        disk_install(&files[FILE_AOF_NEXT], (Buffer){.pool = &p->memory}, p->writes);
    }
}

void persistence_fork(Engine *engine, ChildJob job) {
    Persistence *const p = &engine->persistence;
    Buffer file = {.pool = &p->memory};
    (job == JOB_SNAPSHOT || engine->ctx.profile->rewrites_as_rdb
         ? image_as_rdb
         : image_as_commands)(engine, &file);
    *(job == JOB_SNAPSHOT ? &p->snapshot_is_due : &p->rewrite_is_due) = false;
    if (job == JOB_REWRITE) {
        set_aside_new_commands(engine);
    }
    p->child.writes = p->writes;
    p->forked_changes = engine->changes;
    child_fork(&engine->ctx, &p->child, job, file, key_count(engine));
}

static void finish_rewrite(Engine *engine, Buffer file) {
    Persistence *const p = &engine->persistence;
    DiskFile *const files = p->disk.files;
    const size_t before = disk_aof_bytes(&p->disk);
    const size_t meanwhile = p->aof.rewrite_buffer.length + files[FILE_AOF_NEXT].bytes.length;
    buffer_append(&file, buffer_bytes(&p->aof.rewrite_buffer));
    disk_install(&files[FILE_AOF_BASE], file,
                 p->aof.copies_for_rewrite ? p->writes : p->child.writes);
    drop_buffers(&p->aof);
    disk_remove(&files[FILE_AOF_INCR]);
    if (files[FILE_AOF_NEXT].exists) {
        files[FILE_AOF_INCR] = files[FILE_AOF_NEXT];
    }
    files[FILE_AOF_NEXT] = (DiskFile){0};
    p->rewritten_bytes = disk_aof_bytes(&p->disk);
    p->synced_ms = now_ms(engine);
    EMIT(engine->ctx.events, rewrite_done, before, p->rewritten_bytes,
         engine->ctx.profile->multi_part_aof, meanwhile);
}

static void reap(Engine *engine) {
    Persistence *const p = &engine->persistence;
    const Buffer file = p->child.file;
    p->child.file = (Buffer){.pool = &p->memory};
    if (p->child.job == JOB_REWRITE) {
        finish_rewrite(engine, file);
    } else {
        disk_install(&p->disk.files[FILE_RDB], file, p->child.writes);
        p->saved_changes = p->forked_changes;
        p->saved_ms = now_ms(engine);
        EMIT(engine->ctx.events, snapshot_done, file.length, p->child.copied,
             p->writes - p->child.writes);
    }
    child_end(&engine->ctx, &p->child);
}

/* Whether enough has changed for a save point, and, unless `some_day`, enough time has passed. */
static bool meets_save_point(const Engine *engine, bool some_day) {
    const Settings *const settings = &engine->ctx.settings;
    const Persistence *const p = &engine->persistence;
    for (int64_t i = 0; i < settings->of[SETTING_SAVE]; i++) {
        if (engine->changes - p->saved_changes >= settings->save_points[i].changes &&
            (some_day ||
             now_ms(engine) / 1000 - p->saved_ms / 1000 > settings->save_points[i].seconds)) {
            return true;
        }
    }
    return false;
}

static bool wants_rewrite(const Engine *engine) {
    const Persistence *const p = &engine->persistence;
    const size_t percent = context_limit(&engine->ctx, SETTING_REWRITE_PERCENT);
    const size_t bytes = disk_aof_bytes(&p->disk);
    return p->rewrite_is_due || (engine->ctx.aof != NULL && percent > 0 &&
                                 bytes > context_limit(&engine->ctx, SETTING_REWRITE_MIN_SIZE) &&
                                 bytes * 100 >= p->rewritten_bytes * (100 + percent));
}

void persistence_cron(Engine *engine) {
    const Persistence *const p = &engine->persistence;
    persistence_flush(engine);
    if (p->child.job != JOB_NONE) {
        if (engine->ctx.clock.now_ns >= p->child.done_ns) {
            reap(engine);
        }
    } else if (p->snapshot_is_due || meets_save_point(engine, false)) {
        persistence_fork(engine, JOB_SNAPSHOT);
    } else if (wants_rewrite(engine)) {
        persistence_fork(engine, JOB_REWRITE);
    }
}

bool persistence_is_idle(const Engine *engine) {
    const Persistence *const p = &engine->persistence;
    const FileRole role = engine->ctx.aof == NULL ? FILE_COUNT : disk_open_aof(&p->disk);
    return p->child.job == JOB_NONE && !p->snapshot_is_due && !meets_save_point(engine, true) &&
           !wants_rewrite(engine) &&
           (role == FILE_COUNT || p->disk.files[role].synced == p->disk.files[role].bytes.length);
}

/* The commands that went to the second incremental file follow those in the first. */
static void abandon_child(Engine *engine) {
    Persistence *const p = &engine->persistence;
    DiskFile *const incr = &p->disk.files[FILE_AOF_INCR];
    DiskFile *const next = &p->disk.files[FILE_AOF_NEXT];
    child_end(&engine->ctx, &p->child);
    drop_buffers(&p->aof);
    if (next->exists && incr->exists) {
        buffer_append(&incr->bytes, buffer_bytes(&next->bytes));
        incr->writes = next->writes;
        disk_sync(incr);
    }
    disk_remove(next);
}

/* An AOF that was off has missed commands, so it starts afresh, with a rewrite. */
void persistence_follow_settings(Engine *engine) {
    Persistence *const p = &engine->persistence;
    const bool wanted = engine->ctx.settings.of[SETTING_APPEND_ONLY] != 0;
    if (wanted == (engine->ctx.aof != NULL)) {
        return;
    }
    aof_end_group(&engine->ctx);
    persistence_flush(engine);
    if (p->child.job == JOB_REWRITE) {
        abandon_child(engine);
    }
    engine->ctx.aof = wanted ? &p->aof : NULL;
    p->rewrite_is_due = wanted;
    for (FileRole role = FILE_AOF_BASE; role < FILE_COUNT; role++) {
        (wanted ? disk_remove : disk_sync)(&p->disk.files[role]);
    }
    if (wanted && p->child.job == JOB_NONE) {
        persistence_fork(engine, JOB_REWRITE);
    }
}

LoadSource persistence_source(const Engine *engine) {
    const DiskFile *const files = engine->persistence.disk.files;
    if (engine->ctx.aof != NULL && files[FILE_AOF_BASE].exists) {
        return SOURCE_AOF;
    }
    return files[FILE_RDB].exists ? SOURCE_RDB : SOURCE_NOTHING;
}

int64_t persistence_recoverable(const Engine *engine, bool power_too) {
    const Disk *const disk = &engine->persistence.disk;
    const DiskFile *const file =
        &disk->files[persistence_source(engine) == SOURCE_AOF ? disk_open_aof(disk) : FILE_RDB];
    return power_too ? file->synced_writes : file->writes;
}

static void load(Engine *engine, LoadSource source) {
    Context *const ctx = &engine->ctx;
    const DiskFile *const files = engine->persistence.disk.files;
    Aof *const aof = ctx->aof;
    const int64_t changes = engine->changes;
    ctx->aof = NULL; /* or the replay would be logged again */
    for (Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        interest_touch_all(engine, db->number, db);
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
    ctx->aof = aof;
    engine->changes = changes;
}

void persistence_adopt(Engine *engine, FileRole role, Bytes bytes) {
    DiskFile *const file = &engine->persistence.disk.files[role];
    if (!file->exists) {
        disk_install(file, (Buffer){.pool = &engine->persistence.memory}, 0);
    }
    buffer_append(&file->bytes, bytes);
    disk_sync(file);
}

/* At start-up nobody is waiting yet, so a missing AOF is written on the spot, with no child. */
void persistence_boot(Engine *engine) {
    Persistence *const p = &engine->persistence;
    const Profile *const profile = engine->ctx.profile;
    if (engine->ctx.settings.of[SETTING_APPEND_ONLY] != 0) {
        if (!p->disk.files[FILE_AOF_BASE].exists) {
            Buffer file = {.pool = &p->memory};
            (profile->rewrites_as_rdb ? image_as_rdb : image_as_commands)(engine, &file);
            disk_install(&p->disk.files[FILE_AOF_BASE], file, 0);
        }
        if (profile->multi_part_aof) {
            persistence_adopt(engine, FILE_AOF_INCR, bytes_of(""));
        }
        drop_buffers(&p->aof);
        engine->ctx.aof = &p->aof;
    }
    p->rewritten_bytes = disk_aof_bytes(&p->disk);
    p->saved_changes = engine->changes;
    p->saved_ms = p->synced_ms = now_ms(engine);
    engine->ctx.stats = (Stats){0};
}

void persistence_reload(Engine *engine) {
    load(engine, SOURCE_RDB);
}

void persistence_crash(Engine *engine, bool power_too) {
    Persistence *const p = &engine->persistence;
    EMIT(engine->ctx.events, crash, power_too);
    const LoadSource source = persistence_source(engine);
    const int64_t lost = p->writes - persistence_recoverable(engine, power_too);
    if (power_too) {
        disk_lose_power(&p->disk);
    }
    abandon_child(engine);
    lazy_free_collect(&engine->ctx, &engine->lazy, INT64_MAX);
    eviction_release(&engine->eviction);
    slowlog_trim(&engine->slowlog, 0);
    load(engine, source);
    p->writes -= lost;
    p->saved_changes = engine->changes;
    p->snapshot_is_due = false;
    p->rewrite_is_due = engine->ctx.aof != NULL && source != SOURCE_AOF;
    engine->ctx.stats = (Stats){0};
    EMIT(engine->ctx.events, restart, source, key_count(engine), lost);
}
