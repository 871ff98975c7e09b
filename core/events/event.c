/* Each kind's name and nesting, read from the event table. */
#include "events/event.h"

static const struct {
    const char *name;
    Nesting nesting;
} KINDS[] = {
#define EVENT(KIND, member, name, nesting, fields) {name, NESTING_##nesting},
#include "events/events.def"
#undef EVENT
};

const char *event_name(EventKind kind) {
    return KINDS[kind].name;
}

Nesting event_nesting(EventKind kind) {
    return KINDS[kind].nesting;
}

bool event_kind_named(Bytes name, EventKind *kind) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (bytes_is(name, KINDS[i].name)) {
            *kind = (EventKind)i;
            return true;
        }
    }
    return false;
}
