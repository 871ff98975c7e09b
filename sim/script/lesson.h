/* Lessons are ordinary Markdown. The first top-level heading is the title and the others are
 * chapters; a paragraph, with any list under it, is one step of narration; a block quote is a
 * question to the class; a fenced `redis` block is a script. */
#pragma once

#include "script/script.h"

/* `markdown` must last as long as the script. */
bool lesson_add_to(Script *script, Bytes markdown);
