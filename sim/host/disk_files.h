/* Copies the simulated disk into a real folder, laid out as Redis would have it. Only the command
 * line can ask for this. */
#pragma once

#include "engine.h"
#include "host/paths.h"

/* Makes the folder if need be, and replaces nothing: if any of the files is there already, none is
 * written. On failure, errno says why and `culprit` where. */
bool disk_write_out(const Engine *engine, const char *folder, Path *culprit);
