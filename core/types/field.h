/* A field and its value in a hash that is a table. Up to Redis 7.2 they are two strings. In later
 * servers they are one block, while that takes at most 128 bytes:
 *
 *     [timer] [field] [value]          or, past that,          [pointer to the value] [timer]
 * [field]
 *
 * Only a field that has been given a deadline has a timer. Like keyed.h, this keeps the value at an
 * address of its own, and charges the block that the two would share. */
#pragma once

#include "context.h"
#include "structures/expiring.h"
#include "structures/table.h"

TableEntry field_new(Context *ctx, Bytes name, Bytes value);
void field_free(Context *ctx, const TableEntry *field);
void field_set_value(Context *ctx, TableEntry *field, Bytes value);

/* NULL if it has none. One that is not running has NO_DEADLINE. */
Expiring *field_timer(const TableEntry *field);
int64_t field_deadline(const TableEntry *field);

/* Builds it anew with a timer, or without. That timer must not be running. */
void field_fit_timer(Context *ctx, TableEntry *field, bool has_timer);

/* Its blocks: as they were asked for, or as the allocator rounds them up. */
size_t field_bytes(const Profile *profile, const TableEntry *field, bool rounded);
