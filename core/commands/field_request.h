/* The arguments of a command that ends in "FIELDS count field...". Redis and Valkey agree on every
 * usual form, but each has its own idea of a mistake, so each has its own reader. */
#pragma once

#include "commands/deadline_options.h"

typedef enum {
    ASKS_PLAINLY, /* HTTL, HPERSIST, HGETDEL: no options */
    ASKS_EXPIRY,  /* HEXPIRE: a time, and conditions */
    ASKS_TO_GET,  /* HGETEX */
    ASKS_TO_SET   /* HSETEX, in which each field has a value */
} FieldsAsked;

/* Start as {.asks = asks}, with the `form` of an HEXPIRE. */
typedef struct {
    FieldsAsked asks;
    size_t first, count; /* the fields: where in argv, and how many */
    size_t time_at;      /* where in argv the time is; 0 if there is none */
    TimeForm form;
    int64_t deadline_ms;
    Conditions conditions;
    bool persists, keeps_deadlines;
    bool only_new_fields, only_old_fields, only_new_key, only_old_key;
} FieldRequest;

/* Reads the arguments and looks up the hash, which may be missing, in the server's own order. */
bool field_request_open(Call *call, FieldRequest *request, Object **hash);

static inline bool field_request_suits_key(const FieldRequest *request, const Object *hash) {
    return hash == NULL ? !request->only_old_key : !request->only_new_key;
}

static inline size_t field_request_stride(const FieldRequest *request) {
    return request->asks == ASKS_TO_SET ? 2 : 1;
}

/* The field, followed in HSETEX by its value. */
static inline const Bytes *field_asked(const Call *call, const FieldRequest *request,
                                       size_t index) {
    return &call->argv[request->first + index * field_request_stride(request)];
}
