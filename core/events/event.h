/* An event is one decision, with the numbers behind it. The engine reports it and carries on; it
 * never learns whether anyone listened. events.def lists the kinds. */
#pragma once

#include "base/bytes.h"
#include "events/vocabulary.h"

#include <stdint.h>

typedef enum {
#define EVENT(KIND, member, name, nesting, fields) EVENT_##KIND,
#include "events/events.def"
#undef EVENT
} EventKind;

/* The same numbers by member name, for EMIT. */
enum {
#define EVENT(KIND, member, name, nesting, fields) KIND_OF_##member,
#include "events/events.def"
#undef EVENT
    EVENT_KIND_COUNT
};

/* How an event sits among its neighbours. Step over and step out follow this. */
typedef enum {
    NESTING_OPENS,  /* what follows is inside it... */
    NESTING_CLOSES, /* ...up to this */
    NESTING_POINT,
    NESTING_DETAIL /* one level deeper than the points around it */
} Nesting;

/* Most fields are numbers, so two in the wrong order would compile. gcc can insist on their names.
 */
#if __has_attribute(designated_init)
#define NAMED_FIELDS __attribute__((designated_init))
#else
#define NAMED_FIELDS
#endif

typedef struct {
    EventKind kind;
    int source_line; /* of the EMIT that made it, so that the player can show that code */
    const char *source_file;
    union {
#define TEXT(field) Bytes field;
#define COUNT(field) uint64_t field;
#define INT(field) int64_t field;
#define REAL(field) double field;
#define FLAG(field) bool field;
#define WORD(Type, field, names) Type field;
#define LIVE(Type, field) const struct Type *field;
#define EVENT(KIND, member, name, nesting, fields)                                                 \
    struct NAMED_FIELDS member##_event {                                                           \
        fields                                                                                     \
    } member;
#include "events/events.def"
#undef EVENT
#undef TEXT
#undef COUNT
#undef INT
#undef REAL
#undef FLAG
#undef WORD
#undef LIVE
    };
} Event;

/* Where events go. With no `hear` they are not even built. */
typedef struct {
    void (*hear)(void *listener, const Event *event);
    void *listener;
} EventSink;

/* Reports one decision: EMIT(ctx->events, expire_sample, .key = key, .dead = dead). The fields must
 * have no side effects, since they are not evaluated when nobody listens. */
#define EMIT(sink, member, ...)                                                                    \
    ((sink).hear == NULL                                                                           \
         ? (void)0                                                                                 \
         : (sink).hear((sink).listener, &(const Event){.kind = (EventKind)KIND_OF_##member,        \
                                                       .source_line = __LINE__,                    \
                                                       .source_file = __FILE__,                    \
                                                       .member = {__VA_ARGS__}}))

const char *event_name(EventKind kind);
Nesting event_nesting(EventKind kind);
bool event_kind_named(Bytes name, EventKind *kind);
