/* A blocking pop never blocks the server. The client is put in a queue for each key it named, and
 * simply gets no reply yet. When a command makes one of those keys, it goes on a ready list; once
 * that command is over, the waiters are served in order of arrival. */
#pragma once

#include "commands/call.h"

/* Makes the caller wait for a value of this type at one of the keys. */
void blocking_wait(Call *call, const Bytes *keys, size_t count, ValueType type,
                   int64_t deadline_ms);

void blocking_serve_ready(Engine *engine);
void blocking_time_out(Engine *engine);

/* Ends a wait as if it had timed out, or with an error. */
void blocking_interrupt(Engine *engine, Session *session, bool with_error);

/* For a session that is closing. */
void blocking_forget(Engine *engine, Session *session);

/* The next session whose wait has ended, or NULL. Its owner sends `late_reply` and releases it. */
Session *blocking_take_answered(Engine *engine);
