/* From the bytes of a file, in any of the forms that keystep reads, to a script. */
#pragma once

#include "script/script.h"

/* Copies the source. Always returns a script; look at its problem. */
Script *script_read(Bytes source, ScriptFormat format);
/* The same for text from malloc, which it takes over, and so need not copy. */
Script *script_adopt(char *source, size_t length, ScriptFormat format);

void script_free(Script *script);

/* Whether it is UTF-8 text. If not, the problem says what it is; its line must start as 1. */
bool script_check_encoding(Bytes text, Problem *problem);
