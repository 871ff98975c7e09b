/* Nothing is skipped in silence: what `run` and `check` say, on standard error, of all that they
 * guessed about or did not run. */
#pragma once

#include "cli/source.h"
#include "world/unsimulated.h"

void report_remarks(const char *name, const Script *script, Language language);
void report_unsimulated(const char *name, const UnsimulatedList *list, Language language);

/* If the script has nothing to run, says why and returns true. */
bool report_if_idle(const char *name, const Script *script, Language language);
