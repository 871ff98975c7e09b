/* What people publish is Markdown only in part: it has front matter, a site generator's shortcodes,
 * HTML, and sessions that were pasted with no fence. This rewrites it as plain CommonMark. */
#pragma once

#include "script/script.h"

typedef struct {
    /* Each of the source's lines ends in LF. Where a line had to be added, it ends in CR, which
     * Markdown takes as a line's end too; so counting LFs still gives the source's line numbers. */
    Bytes text;
    Bytes title; /* from the front matter, or empty */
} Markdown;

/* The result is in the script's memory. */
Markdown markdown_tidy(Script *script, Bytes source);

/* Whether a line opens a fenced block, which no script has. */
bool markdown_has_fence(Bytes source);

/* "&lt;" and its like. Any that authors seldom need is given back as it is. */
Bytes markdown_entity(Bytes entity);
