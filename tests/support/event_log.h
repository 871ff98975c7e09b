/* Keeps events as lines of text, "kind field=value field=value", for tests to search. */
#pragma once

#include "base/buffer.h"
#include "events/event.h"

/* Start as {.lines = {.pool = pool}}. */
typedef struct {
    Buffer lines;
} EventLog;

EventSink event_log_sink(EventLog *log);
void event_log_clear(EventLog *log);
const char *event_log_text(EventLog *log);

/* How many events have every word of `wanted`, such as "rehash.step dict=keys". */
size_t event_log_count(EventLog *log, const char *wanted);

#define assert_heard(log, wanted, times) assert_heard_at(log, wanted, times, __FILE__, __LINE__)
void assert_heard_at(EventLog *log, const char *wanted, size_t times, const char *file, int line);
