/* A blocking pop never blocks the server. The client is put in a queue for each key it named, and
 * simply gets no reply yet. When a command makes one of those keys, it goes on a ready list; once
 * that command is over, the waiters are served in order of arrival. */
#pragma once

#include "clients/session.h"

/* Makes the client wait at each of the keys. `wait` gives its command, its type and its deadline.
 */
void blocking_wait(const Context *ctx, Sessions *all, Session *session, Wait wait,
                   const Bytes *keys, size_t count);

/* Ends a wait because `key` has something. Returns the command, for the caller to run and free. */
SavedCommand *blocking_wake(const Context *ctx, Sessions *all, Session *session, Bytes key);

void blocking_time_out(const Context *ctx, Sessions *all);

/* Ends a wait as if it had timed out, or with an error. */
void blocking_interrupt(const Context *ctx, Sessions *all, Session *session, bool with_error);

/* For a session that is closing. */
void blocking_forget(Sessions *all, Session *session);

/* The next session whose wait has ended, or NULL. Its owner sends `late_reply` and releases it. */
Session *blocking_take_answered(Sessions *all);
