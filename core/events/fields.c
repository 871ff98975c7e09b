/* Lists an event's fields by expanding the event table into one case for each kind. */
#include "events/fields.h"

#include <assert.h>

static void add(Fields *fields, Field field) {
    assert(fields->count < FIELDS_MAX);
    fields->at[fields->count++] = field;
}

/* A field row does not know its event's member name, so each kind gets a function in which that
 * member is simply `e`. */
#define TEXT(field) add(out, (Field){#field, FIELD_TEXT, .text = e->field});
#define COUNT(field) add(out, (Field){#field, FIELD_INT, .integer = (int64_t)e->field});
#define INT(field) add(out, (Field){#field, FIELD_INT, .integer = e->field});
#define REAL(field) add(out, (Field){#field, FIELD_REAL, .real = e->field});
#define FLAG(field) add(out, (Field){#field, FIELD_FLAG, .flag = e->field});
#define WORD(Type, field, names)                                                                   \
    add(out, (Field){#field, FIELD_WORD, .text = bytes_of((names)[e->field])});
#define LIVE(Type, field)
#define EVENT(KIND, member, name, nesting, fields)                                                 \
    static void list_##member(const struct member##_event *e, Fields *out) {                       \
        fields                                                                                     \
    }
#include "events/events.def"
#undef EVENT

Fields event_fields(const Event *event) {
    Fields out = {.count = 0};
    switch (event->kind) {
#define EVENT(KIND, member, name, nesting, fields)                                                 \
    case EVENT_##KIND:                                                                             \
        list_##member(&event->member, &out);                                                       \
        break;
#include "events/events.def"
#undef EVENT
    }
    return out;
}

const Field *fields_find(const Fields *fields, Bytes name) {
    for (size_t i = 0; i < fields->count; i++) {
        if (bytes_is(name, fields->at[i].name)) {
            return &fields->at[i];
        }
    }
    return NULL;
}

Bytes field_text(const Field *field, Digits *digits) {
    switch (field->type) {
    case FIELD_INT:
        return integer_text(field->integer, digits);
    case FIELD_REAL:
        return score_text(field->real, digits);
    case FIELD_FLAG:
        return bytes_of(field->flag ? "true" : "false");
    case FIELD_TEXT:
    case FIELD_WORD:
        break;
    }
    return field->text;
}

/* The same rows again, for one field. The compiler settles each comparison of names. */
#undef TEXT
#undef COUNT
#undef INT
#undef REAL
#undef FLAG
#undef WORD
#define TEXT(field) found = strcmp("key", #field) == 0 ? &e->field : found;
#define COUNT(field)
#define INT(field)
#define REAL(field)
#define FLAG(field)
#define WORD(Type, field, names)
#define EVENT(KIND, member, event, nesting, fields)                                                \
    static const Bytes *key_of_##member(const struct member##_event *e) {                          \
        const Bytes *found = NULL;                                                                 \
        (void)e;                                                                                   \
        do {                                                                                       \
            fields                                                                                 \
        } while (false);                                                                           \
        return found;                                                                              \
    }
#include "events/events.def"
#undef EVENT

const Bytes *event_named_key(const Event *event) {
    switch (event->kind) {
#define EVENT(KIND, member, name, nesting, fields)                                                 \
    case EVENT_##KIND:                                                                             \
        return key_of_##member(&event->member);
#include "events/events.def"
#undef EVENT
    }
    return NULL;
}
