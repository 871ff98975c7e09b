/* A telling is a sentence for one way that an input can turn out. Each is a row in tellings/:
 *
 *     TELLING(ID, "GET,GETEX", WHEN(IS(exists), NO(timed)), "English", "简体中文")
 *
 * It names its commands, or "*" for any, or an occasion such as "@wait", which a command's name may
 * narrow: "@hidden SET". Then come the facts that must hold, which its words may also quote. The
 * first row that fits opens the sentence. Each row of remarks.def that fits follows it, while there
 * is room. */
#pragma once

#include "text/catalogue.h"
#include "world/world.h"

/* `occasion` is NULL for the reply to a command. One that no row fits gets its line from about.h.
 */
Text tell(const char *occasion, const Moment *moment, Language language);
