/* Lessons and tutorials are Markdown. The first top-level heading is the title and the others are
 * chapters; a paragraph, with any list under it, is narration; a block quote is a question to the
 * class; a block of code runs if it is tagged `redis` or shows a Redis prompt. */
#pragma once

#include "script/script.h"

bool lesson_add_to(Script *script, Bytes source);
