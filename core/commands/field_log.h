/* What the AOF is told of a command on field deadlines. Every time in it is absolute, and a field
 * that the command deleted with a time in the past is an HDEL. */
#pragma once

#include "commands/field_request.h"

/* Some of a command's fields. They are collected only while the AOF is on. */
typedef struct {
    Call *call;
    Bytes *words; /* with room in front for a command's first words */
    size_t count;
} FieldList;

FieldList field_list_new(Call *call);
void field_list_add(FieldList *list, Bytes field);
void field_list_release(FieldList *list);

/* Each of these logs the list, if it is not empty, in place of the command. */
void log_as_hdel(const FieldList *list);
void log_as_hdels(const FieldList *list); /* one for each, where the server does so */
void log_as_retimed(const FieldList *list, int64_t deadline_ms); /* NO_DEADLINE: as HPERSIST */

/* Logs the command itself, with its time made absolute; and only these of its fields, unless that
 * is NULL. */
void log_with_deadline(Call *call, const FieldRequest *request, const FieldList *only);

/* Logs a write of one field's value as it now is, in place of the command. */
void log_field_value(Call *call, Bytes value, int64_t deadline_ms);
