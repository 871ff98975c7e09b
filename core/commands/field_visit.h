/* One command's work on the fields of a hash, any of which may be dead.
 *
 * This is where Redis and Valkey part. Redis frees a dead field when a command reads its value, and
 * otherwise takes it for alive: HDEL counts it, and HEXPIRE revives it. Valkey frees nothing here,
 * but no command can tell a dead field from a missing one. */
#pragma once

#include "commands/call.h"
#include "types/hash.h"

/* Start as {.call = call, .key = key, .hash = hash}; the hash may be NULL. */
typedef struct {
    Call *call;
    Bytes key;
    Object *hash;
    size_t dead;        /* fields that it has freed or written over */
    size_t retimed;     /* deadlines that it has set, past ones too */
    int64_t touched_ms; /* the earliest of those, and of the ones they replaced */
    bool may_unfile;    /* it is HDEL or HGETDEL, and the hash had deadlines */
} FieldVisit;

/* Makes the hash if it is missing. */
void visit_create(FieldVisit *visit);

/* Redis makes room for deadlines as soon as a command speaks of one, and Valkey only to set one. */
void visit_expect_deadlines(FieldVisit *visit);

/* For HDEL and HGETDEL, before they start. */
void visit_expect_deletes(FieldVisit *visit);

/* How a deletion by a time in the past is announced. */
const char *visit_past_notice(const FieldVisit *visit);

/* Three ways to find a field: for its value; for its deadline alone; and in order to change it. */
void visit_read(FieldVisit *visit, Bytes field, HashField *found);
void visit_inspect(FieldVisit *visit, Bytes field, HashField *found);
void visit_find(FieldVisit *visit, Bytes field, HashField *found);

/* A read that is the whole of a command's first part. The hash may be gone after it. */
void visit_read_one(FieldVisit *visit, Bytes field, HashField *found);

/* Returns whether the field counts as new. */
bool visit_write(FieldVisit *visit, Bytes field, Bytes value, bool keeps_deadline);

/* Returns whether the field counts as having been there. */
bool visit_delete(FieldVisit *visit, Bytes field);

/* The field must be there. A deadline that is not in the future deletes it, and then this returns
 * false. NO_DEADLINE clears its own. */
bool visit_retime(FieldVisit *visit, Bytes field, int64_t deadline_ms);

/* Deletes the key if the hash is empty, or else has its database file it as it now is. Then
 * announces any dead fields, and each of `notices`, which ends in NULL. */
void visit_finish(FieldVisit *visit, size_t changes, const char *const *notices);

/* For a command that lists the fields of the hash at argv[1]. Returns whether to leave this one
 * out.
 */
bool field_hide_if_dead(const Call *call, Bytes field, int64_t deadline_ms);

static inline void reply_field_value(const Call *call, const HashField *found) {
    if (found->found) {
        reply_bulk(call->reply, found->value);
    } else {
        reply_nil(call->reply);
    }
}
