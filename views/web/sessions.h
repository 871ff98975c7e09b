/* Typed work, kept as the terminal keeps it: a script for each line of history, in the state
 * folder. A page may be closed at any moment, so each is written again whenever it grows. The frame
 * lists the files that have changed, and the browser stores them. */
#pragma once

#include "web/state.h"

enum {
    SESSIONS_MAX = 10000
};

/* "sessions/session-3.redis" */
Text session_name(unsigned number);

/* The numbers of those that there are, the newest first. */
json_t *sessions_listed(void);

/* For the caller to free. */
char *session_text(Timeline *timeline, size_t *length);

/* The file of the line that is being played. */
KeptLine *session_of(Playback *playback);

/* Writes that, if it has typed work that no file holds. */
void sessions_keep(Page *page, Playback *playback);

/* From now on the playback's work goes to this file, whose script it has been opened from. */
void sessions_go_on_with(Playback *playback, unsigned number);

/* Deletes its file, unless another tab has added to that. */
void sessions_drop(Page *page, KeptLine kept);

void sessions_delete(Page *page, unsigned number);

/* Has the browser store this file of the state folder, or forget it if it is gone. */
void note_changed_file(Page *page, const char *name);
