/* Writes a real file so that it is never seen half written: the bytes go to a neighbour, which then
 * takes its name. */
#pragma once

#include "base/bytes.h"

/* On failure any old file is as it was, and errno says why. */
bool whole_file_write(const char *path, Bytes bytes);
