/* Every word in the log has a space on both sides, so a search for one cannot match part of
 * another. */
#include "support/event_log.h"

#include "events/fields.h"
#include "support/testing.h"

#include <stdio.h>
#include <string.h>

static void hear(void *listener, const Event *event) {
    Buffer *const lines = &((EventLog *)listener)->lines;
    const Fields fields = event_fields(event);
    buffer_append(lines, bytes_of(" "));
    buffer_append(lines, bytes_of(event_name(event->kind)));
    for (size_t i = 0; i < fields.count; i++) {
        Digits digits;
        buffer_append(lines, bytes_of(" "));
        buffer_append(lines, bytes_of(fields.at[i].name));
        buffer_append(lines, bytes_of("="));
        buffer_append(lines, field_text(&fields.at[i], &digits));
    }
    buffer_append(lines, bytes_of(" \n"));
}

EventSink event_log_sink(EventLog *log) {
    return (EventSink){hear, log};
}

void event_log_clear(EventLog *log) {
    log->lines.length = 0;
}

const char *event_log_text(EventLog *log) {
    buffer_append(&log->lines, (Bytes){"", 1});
    log->lines.length--;
    return log->lines.data;
}

static bool has_word(Bytes line, Bytes word) {
    for (size_t at = 1; at + word.length < line.length; at++) {
        if (line.data[at - 1] == ' ' && line.data[at + word.length] == ' ' &&
            memcmp(line.data + at, word.data, word.length) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_words(Bytes line, const char *wanted) {
    while (*wanted != '\0') {
        const Bytes word = {wanted, strcspn(wanted, " ")};
        if (!has_word(line, word)) {
            return false;
        }
        wanted += word.length + strspn(wanted + word.length, " ");
    }
    return true;
}

size_t event_log_count(EventLog *log, const char *wanted) {
    const Bytes all = buffer_bytes(&log->lines);
    size_t count = 0;
    for (size_t start = 0, end = 0; end < all.length; end++) {
        if (all.data[end] == '\n') {
            count += has_words(bytes_slice(all, start, end), wanted) ? 1 : 0;
            start = end + 1;
        }
    }
    return count;
}

void assert_heard_at(EventLog *log, const char *wanted, size_t times, const char *file, int line) {
    const size_t count = event_log_count(log, wanted);
    if (count != times) {
        (void)fprintf(stderr, "heard \"%s\" %zu times, not %zu, in:\n%.4000s\n", wanted, count,
                      times, event_log_text(log));
        _fail(file, line);
    }
}
