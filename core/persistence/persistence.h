/* When data reaches the disk: snapshots, the append-only file and its rewrite. Writes are numbered,
 * and every file knows the latest one it holds, so what a crash loses is known exactly. */
#pragma once

#include "engine_state.h"

void persistence_init(Engine *engine);
void persistence_release(Engine *engine);

/* Starts or stops the AOF, if `appendonly` has changed. */
void persistence_follow_settings(Engine *engine);

/* Writes the AOF buffer, and syncs the file if the policy says so. */
void persistence_flush(Engine *engine);

/* The same without putting anything off, even in the middle of a transaction. */
void persistence_flush_now(Engine *engine);

void persistence_cron(Engine *engine);
bool persistence_is_idle(const Engine *engine);
/* The Unix time at which a save point will be met if nothing more changes, or INT64_MAX. */
int64_t persistence_next_save_ms(const Engine *engine);

void persistence_save(Engine *engine);

/* There must be no child. */
void persistence_fork(Engine *engine, ChildJob job);

/* Kills any child. What went to a second incremental file then follows what is in the first. */
void persistence_abandon_child(Engine *engine);
