/* From an event to its row, and what holds where a row is silent. */
#include "subjects/step.h"

const Step *step_of(EventKind kind) {
    static const Step *const STEPS[EVENT_KIND_COUNT] = {
#define EVENT(KIND, member, name, nesting, fields) &STEP_##KIND,
#include "events/events.def"
#undef EVENT
    };
    return STEPS[kind];
}

Picture picture_of_event(const Moment *moment) {
    const Step *const step = step_of(moment->event->kind);
    return step->picture_for == NULL ? step->picture : step->picture_for(moment);
}

Picture picture_of_encoding(Encoding encoding) {
    if (encoding == ENCODING_QUICKLIST || encoding == ENCODING_LINKEDLIST) {
        return PICTURE_LIST;
    }
    if (encoding == ENCODING_SKIPLIST) {
        return PICTURE_SKIPLIST;
    }
    return encoding == ENCODING_HASHTABLE ? PICTURE_REHASH : PICTURE_BYTES;
}

bool event_text(const Event *event, const char *field, Bytes *text) {
    const Fields fields = event_fields(event);
    const Field *const found = fields_find(&fields, bytes_of(field));
    if (found != NULL) {
        *text = found->text;
    }
    return found != NULL;
}

bool event_key(const Event *event, Bytes *key) {
    const Step *const step = step_of(event->kind);
    if (step->key != NULL) {
        return step->key(event, key);
    }
    const Bytes *const named = event_named_key(event);
    if (named != NULL) {
        *key = *named;
    }
    return named != NULL;
}

void trace_follow(Trace *trace, const Event *event) {
    if (step_of(event->kind)->trace != NULL) {
        step_of(event->kind)->trace(trace, event);
    }
}

Mark marks_key_changed(const Moment *moment) {
    (void)moment;
    return MARK_CHANGED;
}

Mark marks_key_leaving(const Moment *moment) {
    (void)moment;
    return MARK_LEAVING;
}
