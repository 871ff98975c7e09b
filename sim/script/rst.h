/* Enough of reStructuredText to read a book's source. Plain notes have none of it, and pass as they
 * are. */
#pragma once

#include "script/script.h"

/* The line without its markup, in the script's memory; empty if it is nothing else. */
Bytes rst_plain_text(Script *script, Bytes line);
