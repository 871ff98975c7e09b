/* An event's fields by name, for code that treats every kind alike: JSON, @expect, narration. */
#pragma once

#include "base/numbers.h"
#include "events/event.h"

typedef enum {
    FIELD_TEXT, /* the user's bytes */
    FIELD_WORD, /* one of ours, from vocabulary.c */
    FIELD_INT,
    FIELD_REAL,
    FIELD_FLAG
} FieldType;

typedef struct {
    const char *name;
    FieldType type;
    union {
        Bytes text;
        int64_t integer;
        double real;
        bool flag;
    };
} Field;

enum {
    FIELDS_MAX = 12
};

typedef struct {
    Field at[FIELDS_MAX];
    size_t count;
} Fields;

/* To learn what fields a kind has, pass an event that is zero but for its kind. */
Fields event_fields(const Event *event);

/* NULL if there is no such field. */
const Field *fields_find(const Fields *fields, Bytes name);

Bytes field_text(const Field *field, Digits *digits);

/* Its field `key`, or NULL if it has none. A search asks this of millions of events. */
const Bytes *event_named_key(const Event *event);
