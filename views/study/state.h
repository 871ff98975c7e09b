/* The folder where keystep keeps what outlasts a run: $XDG_STATE_HOME/keystep. */
#pragma once

#include "host/paths.h"

/* The path of a file there. It is empty if the user has no home. */
Path state_path(const char *name);

/* Makes the folders above the file. On failure, errno says why. */
bool state_prepare(const Path *path);
