/* Starting a server from what is on its disk: at first, after a crash, or for DEBUG RELOAD. */
#pragma once

#include "engine_state.h"

/* For a server that starts from files of somebody's own. Each is first put on the disk, after any
 * earlier part of the same role; once they are loaded, the server is booted. */
void restart_adopt_file(Engine *engine, FileRole role, Bytes bytes);
void restart_boot(Engine *engine);

/* Replaces the data with that of the latest snapshot, or of the AOF. */
void restart_reload(Engine *engine, LoadSource source);

/* Loses all that is in memory, and with the power all that was not synced; then starts again from
 * the disk, with the settings of its redis.conf. There must be no sessions. */
void restart_after_crash(Engine *engine, bool power_too);

/* The latest write that a restart would have. */
int64_t restart_recoverable(const Engine *engine, bool power_too);

/* The latest that is in the file now in use, whether or not a restart would read that one. */
int64_t restart_written(const Engine *engine, bool synced);
