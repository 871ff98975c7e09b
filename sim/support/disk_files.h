/* Copies the simulated disk into a real folder, laid out as Redis would have it. Only the command
 * line can ask for this. */
#pragma once

#include "engine.h"

/* Makes the folder if need be. On failure, errno says why. */
bool disk_write_out(const Engine *engine, const char *folder);
