/* Opening what somebody has given the page: files, a kept session, or a link's script. Whatever was
 * open stays as it is unless the new thing can be played. On failure, the page's notice says why.
 */
#pragma once

#include "web/state.h"

/* `files` names those in the working folder, with a "/" between two. Lessons and scripts are played
 * as a class, from the one with this index. Data alone opens a sandbox. */
bool open_files(Page *page, const char *files, size_t index);

/* Takes over the script, and makes it the sandbox, on any data among `files`. True if all of it
 * ran. */
bool open_as_sandbox(Page *page, Script *script, const char *files);

/* A teacher's lessons, from the one with this index. */
bool open_own_lesson(Page *page, size_t index);
