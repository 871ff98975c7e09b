/* When data reaches the disk: snapshots, the append-only file and its rewrite; and what a crash
 * leaves. Writes are numbered, and every file knows the latest one it holds, so what a crash loses
 * is known exactly. */
#pragma once

#include "persistence/aof.h"
#include "persistence/child.h"
#include "persistence/disk.h"

typedef struct {
    Disk disk;
    Aof aof;
    Child child;
    int64_t writes;                  /* commands that changed something */
    int64_t saved_changes, saved_ms; /* as of the latest snapshot */
    int64_t forked_changes;
    int64_t synced_ms;
    size_t rewritten_bytes;               /* the AOF's size after its latest rewrite */
    bool rewrite_is_due, snapshot_is_due; /* once the present child is done */
    Pool memory;                          /* apart from the data's */
} Persistence;

struct Engine;

void persistence_init(struct Engine *engine);
void persistence_release(struct Engine *engine);

/* A key is about to expire or be evicted. The log must say so: its replay does neither. */
void persistence_note_removal(Context *ctx, size_t db, Bytes key);

/* Starts or stops the AOF, if `appendonly` has changed. */
void persistence_follow_settings(struct Engine *engine);

/* Writes the AOF buffer, and syncs the file if the policy says so. */
void persistence_flush(struct Engine *engine);
void persistence_cron(struct Engine *engine);
bool persistence_is_idle(const struct Engine *engine);

void persistence_save(struct Engine *engine);

/* There must be no child. */
void persistence_fork(struct Engine *engine, ChildJob job);

/* For a server that starts from files of somebody's own. Each is first put on the disk, after any
 * earlier part of the same role; once they are loaded, the server is booted. */
void persistence_adopt(struct Engine *engine, FileRole role, Bytes bytes);
void persistence_boot(struct Engine *engine);

/* Replaces the data with that of the latest snapshot. */
void persistence_reload(struct Engine *engine);

/* Loses all that is in memory, and with the power all that was not synced; then starts again from
 * the disk, with the same settings. There must be no sessions. */
void persistence_crash(struct Engine *engine, bool power_too);

/* What a restart would load, and the latest write that it would have. */
LoadSource persistence_source(const struct Engine *engine);
int64_t persistence_recoverable(const struct Engine *engine, bool power_too);
