/* From the bytes of a file, in any of the forms that keystep reads, to a script. */
#pragma once

#include "script/script.h"

/* Copies the source. Always returns a script; look at its problem. */
Script *script_read(Bytes source, ScriptFormat format);
void script_free(Script *script);
