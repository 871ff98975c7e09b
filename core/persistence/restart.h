/* Starting a server from what is on its disk: at first, after a crash, or for DEBUG RELOAD. */
#pragma once

#include "engine_state.h"

/* For a server that starts from files of somebody's own. Each is first put on the disk, after any
 * earlier part of the same role; once they are loaded, the server is booted. */
void restart_adopt_file(Engine *engine, FileRole role, Bytes bytes);
void restart_boot(Engine *engine);

/* Replaces the data with that of the latest snapshot. */
void restart_reload(Engine *engine);

/* Loses all that is in memory, and with the power all that was not synced; then starts again from
 * the disk, with the same settings. There must be no sessions. */
void restart_after_crash(Engine *engine, bool power_too);

/* What a restart would load, and the latest write that it would have. */
LoadSource restart_source(const Engine *engine);
int64_t restart_recoverable(const Engine *engine, bool power_too);
