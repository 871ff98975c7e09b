/* The command line's side of --load and --config. */
#pragma once

#include "cli/arguments.h"
#include "cli/source.h"

/* Reads the files that were named, if any, into `origin`, which must be zero, and says what of the
 * configuration applies. On failure it says why. */
bool own_files_read(Arguments *arguments, Origin *origin);

/* Holds a script's @needs lines to the files that were named. On failure it says why. */
bool own_files_satisfy(const char *name, const Script *script, const Preferences *preferences);

/* Says on standard error what loading left out; and, if `in_full`, what it holds. */
void report_loading(const World *world, bool in_full, Language language);

/* Loads the data, and says what it holds or what is wrong with it. */
Status check_data(const Preferences *preferences);
