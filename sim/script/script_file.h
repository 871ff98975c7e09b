/* A script or lesson from a file. Only a front end names one: nothing in a script ever does. */
#pragma once

#include "script/script.h"

/* With whatever problem it has. NULL if it cannot be read, and errno says why. */
Script *script_read_file(const char *path, ScriptFormat format);
