/* Starting and reaping children, and the three fsync policies. */
#include "persistence/persistence.h"

#include "persistence/image.h"

enum {
    KERNEL_SYNC_PERIOD_MS = 30000 /* Linux's usual delay */
};

void persistence_init(Engine *engine) {
    Persistence *const p = &engine->persistence;
    const Buffer empty = {.pool = &p->memory};
    engine->ledger.aof = (Aof){.buffer = empty, .rewrite_buffer = empty};
    *p = (Persistence){.saved_ms = CLOCK_START_UNIX_MS,
                       .memory = {.arena = engine->ctx.memory.arena}};
}

void persistence_release(Engine *engine) {
    Persistence *const p = &engine->persistence;
    child_end(&engine->ctx, &engine->ledger.child);
    aof_drop_buffers(&engine->ledger.aof);
    for (FileRole role = FILE_RDB; role < FILE_COUNT; role++) {
        disk_remove(&p->disk.files[role]);
    }
}

static int64_t now_ms(const Engine *engine) {
    return clock_unix_ms(&engine->ctx.clock);
}

static bool sync_is_due(const Engine *engine, FsyncPolicy policy) {
    const int64_t synced_ms = engine->persistence.synced_ms;
    if (policy == FSYNC_EVERY_SECOND) { /* Redis looks at the clock's seconds alone */
        return now_ms(engine) / 1000 != synced_ms / 1000;
    }
    return policy == FSYNC_ALWAYS || now_ms(engine) - synced_ms >= KERNEL_SYNC_PERIOD_MS;
}

/* Redis: flushAppendOnlyFile. */
static void sync_if_due(Engine *engine, DiskFile *file) {
    Context *const ctx = &engine->ctx;
    Persistence *const p = &engine->persistence;
    const FsyncPolicy policy = (FsyncPolicy)ctx->settings.of[SETTING_FSYNC];
    const size_t bytes = file->bytes.length - file->synced;
    if (bytes == 0 || !sync_is_due(engine, policy)) {
        return;
    }
    p->sync_done_ns = policy == FSYNC_EVERY_SECOND ? ctx->clock.now_ns + COST_FSYNC : 0;
    clock_spend(&ctx->clock, COST_FSYNC,
                policy == FSYNC_ALWAYS ? 1 : 0); /* else another thread waits */
    disk_sync(file);
    p->synced_ms = now_ms(engine);
    EMIT(ctx->events, aof_fsync, .policy = policy, .bytes = bytes);
}

/* Redis: flushAppendOnlyFile. */
static void write_buffer(Engine *engine) {
    Persistence *const p = &engine->persistence;
    if (!engine->ledger.aof.is_on) {
        return;
    }
    const FileRole role = disk_open_aof(&p->disk);
    const Bytes pending = buffer_bytes(&engine->ledger.aof.buffer);
    engine->ledger.aof.buffer.length = 0;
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
        EMIT(engine->ctx.events, aof_write, .bytes = pending.length);
    }
    sync_if_due(engine, file);
}

/* A write to a file that is being synced would block the one thread. So under everysec the write is
 * put off, for up to 2 s, and the replies go out all the same. Redis: flushAppendOnlyFile. */
void persistence_flush(Engine *engine) {
    Persistence *const p = &engine->persistence;
    const size_t bytes = engine->ledger.aof.buffer.length;
    if (engine->ctx.clock.now_ns >= p->sync_done_ns ||
        engine->ctx.settings.of[SETTING_FSYNC] != FSYNC_EVERY_SECOND) {
        write_buffer(engine);
    } else if (bytes > 0 && p->put_off_writes != p->writes) {
        p->put_off_writes = p->writes;
        EMIT(engine->ctx.events, aof_postpone, .bytes = bytes);
    }
}

void persistence_flush_now(Engine *engine) {
    aof_seal_group(&engine->ledger.aof, engine->ctx.profile, WRAP_IF_SEVERAL);
    write_buffer(engine);
}

/* Redis: rdbSave. */
void persistence_save(Engine *engine) {
    Context *const ctx = &engine->ctx;
    Persistence *const p = &engine->persistence;
    const int64_t busy_us = clock_busy_us(&ctx->clock);
    Buffer file = {.pool = &p->memory};
    const size_t keys = image_as_rdb(engine, &file);
    clock_spend(&ctx->clock, COST_KEY_SAVED, db_total_keys(engine->dbs));
    clock_spend(&ctx->clock, COST_BYTE_VISITED, file.length);
    clock_spend(&ctx->clock, COST_FSYNC, 1);
    disk_install(&p->disk.files[FILE_RDB], file, p->writes);
    p->saved_changes = engine->persistence.changes;
    p->saved_ms = now_ms(engine);
    EMIT(ctx->events, save, .keys = keys, .bytes = file.length,
         .spent_us = clock_busy_us(&ctx->clock) - busy_us);
}

/* What is logged from now on must end up after what the child writes. */
static void set_aside_new_commands(Engine *engine) {
    Persistence *const p = &engine->persistence;
    DiskFile *const files = p->disk.files;
    Aof *const aof = &engine->ledger.aof;
    if (!aof->is_on) {
        return;
    }
    persistence_flush_now(engine);
    aof->selected = AOF_NO_DB;
    aof->copies_for_rewrite = !engine->ctx.profile->multi_part_aof;
    if (engine->ctx.profile->multi_part_aof) {
        disk_sync(&files[FILE_AOF_INCR]);
        files[FILE_AOF_NEXT].number = files[FILE_AOF_INCR].number;
        disk_install(&files[FILE_AOF_NEXT], (Buffer){.pool = &p->memory}, p->writes);
    }
}

void persistence_fork(Engine *engine, ChildJob job) {
    Persistence *const p = &engine->persistence;
    Buffer file = {.pool = &p->memory};
    if (job == JOB_SNAPSHOT) {
        image_as_rdb(engine, &file);
    } else {
        image_as_aof(engine, &file);
    }
    *(job == JOB_SNAPSHOT ? &p->snapshot_is_due : &p->rewrite_is_due) = false;
    if (job == JOB_REWRITE) {
        set_aside_new_commands(engine);
    }
    engine->ledger.child.writes = p->writes;
    p->forked_changes = engine->persistence.changes;
    child_fork(&engine->ctx, &engine->ledger.child, job, file, db_total_keys(engine->dbs));
}

/* Redis: backgroundRewriteDoneHandler. */
static void finish_rewrite(Engine *engine, Buffer file) {
    Persistence *const p = &engine->persistence;
    DiskFile *const files = p->disk.files;
    const size_t before = disk_aof_bytes(&p->disk);
    const size_t meanwhile =
        engine->ledger.aof.rewrite_buffer.length + files[FILE_AOF_NEXT].bytes.length;
    buffer_append(&file, buffer_bytes(&engine->ledger.aof.rewrite_buffer));
    disk_install(&files[FILE_AOF_BASE], file,
                 engine->ledger.aof.copies_for_rewrite ? p->writes : engine->ledger.child.writes);
    aof_drop_buffers(&engine->ledger.aof);
    disk_remove(&files[FILE_AOF_INCR]);
    if (files[FILE_AOF_NEXT].exists) {
        files[FILE_AOF_INCR] = files[FILE_AOF_NEXT];
    }
    files[FILE_AOF_NEXT] = (DiskFile){0};
    p->rewritten_bytes = disk_aof_bytes(&p->disk);
    p->synced_ms = now_ms(engine);
    EMIT(engine->ctx.events, rewrite_done, .before = before, .after = p->rewritten_bytes,
         .multi_part = engine->ctx.profile->multi_part_aof, .meanwhile = meanwhile);
}

/* Redis: checkChildrenDone. */
static void reap(Engine *engine) {
    Persistence *const p = &engine->persistence;
    const Buffer file = engine->ledger.child.file;
    engine->ledger.child.file = (Buffer){.pool = &p->memory};
    if (engine->ledger.child.job == JOB_REWRITE) {
        finish_rewrite(engine, file);
    } else {
        disk_install(&p->disk.files[FILE_RDB], file, engine->ledger.child.writes);
        p->saved_changes = p->forked_changes;
        p->saved_ms = now_ms(engine);
        EMIT(engine->ctx.events, snapshot_done, .bytes = file.length,
             .copied = engine->ledger.child.copied,
             .missed = p->writes - engine->ledger.child.writes);
    }
    child_end(&engine->ctx, &engine->ledger.child);
}

int64_t persistence_next_save_ms(const Engine *engine) {
    const Settings *const settings = &engine->ctx.settings;
    const Persistence *const p = &engine->persistence;
    int64_t soonest_ms = INT64_MAX;
    for (int64_t i = 0; i < settings->of[SETTING_SAVE]; i++) {
        const SavePoint point = settings->save_points[i];
        if (p->changes - p->saved_changes >= point.changes && point.seconds < INT32_MAX) {
            const int64_t due_ms = (p->saved_ms / 1000 + point.seconds + 1) * 1000;
            soonest_ms = due_ms < soonest_ms ? due_ms : soonest_ms;
        }
    }
    return soonest_ms;
}

static bool wants_rewrite(const Engine *engine) {
    const Persistence *const p = &engine->persistence;
    const uint64_t percent = context_limit(&engine->ctx, SETTING_REWRITE_PERCENT);
    const size_t bytes = disk_aof_bytes(&p->disk);
    return p->rewrite_is_due || (engine->ledger.aof.is_on && percent > 0 &&
                                 bytes > context_limit(&engine->ctx, SETTING_REWRITE_MIN_SIZE) &&
                                 bytes * 100 >= p->rewritten_bytes * (100 + percent));
}

void persistence_cron(Engine *engine) {
    const Persistence *const p = &engine->persistence;
    persistence_flush(engine);
    if (engine->ledger.child.job != JOB_NONE) {
        if (engine->ctx.clock.now_ns >= engine->ledger.child.done_ns) {
            reap(engine);
        }
    } else if (p->snapshot_is_due || now_ms(engine) >= persistence_next_save_ms(engine)) {
        persistence_fork(engine, JOB_SNAPSHOT);
    } else if (wants_rewrite(engine)) {
        persistence_fork(engine, JOB_REWRITE);
    }
}

bool persistence_is_idle(const Engine *engine) {
    const Persistence *const p = &engine->persistence;
    const FileRole role = !engine->ledger.aof.is_on ? FILE_COUNT : disk_open_aof(&p->disk);
    return engine->ledger.child.job == JOB_NONE && !p->snapshot_is_due && !wants_rewrite(engine) &&
           engine->ledger.aof.buffer.length == 0 &&
           (role == FILE_COUNT || p->disk.files[role].synced == p->disk.files[role].bytes.length);
}

void persistence_abandon_child(Engine *engine) {
    Persistence *const p = &engine->persistence;
    DiskFile *const incr = &p->disk.files[FILE_AOF_INCR];
    DiskFile *const next = &p->disk.files[FILE_AOF_NEXT];
    child_end(&engine->ctx, &engine->ledger.child);
    aof_drop_buffers(&engine->ledger.aof);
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
    if (wanted == (engine->ledger.aof.is_on)) {
        return;
    }
    persistence_flush_now(engine);
    if (engine->ledger.child.job == JOB_REWRITE) {
        persistence_abandon_child(engine);
    }
    engine->ledger.aof.is_on = wanted;
    p->rewrite_is_due = wanted;
    for (FileRole role = FILE_AOF_BASE; role < FILE_COUNT; role++) {
        (wanted ? disk_remove : disk_sync)(&p->disk.files[role]);
    }
    if (wanted && engine->ledger.child.job == JOB_NONE) {
        persistence_fork(engine, JOB_REWRITE);
    }
}
