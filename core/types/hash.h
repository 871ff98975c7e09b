/* Hashes: a packed block of field, value, field, value... while small, then a table for good.
 * Nothing here reads the clock, so a dead field is like any other; field_deadlines.h gives them
 * deadlines. */
#pragma once

#include "types/object.h"

Object *hash_new(Context *ctx);
void hash_report_choice(Context *ctx, const Object *hash);

/* Converts now if a command's fields and values, `count` strings in all, are sure not to fit. */
void hash_expect(Context *ctx, Object *hash, const Bytes *strings, size_t count);
void hash_make_table(Context *ctx, Object *hash, Verdict verdict);

/* What a lookup found. It is good until the hash changes. */
typedef struct {
    bool found;
    Bytes value;
    int64_t deadline_ms;
    Digits digits;
} HashField;

void hash_find(Context *ctx, Object *hash, Bytes field, HashField *found);

/* Both return whether the field is new. Setting it clears its deadline, and updating keeps that. */
bool hash_set(Context *ctx, Object *hash, Bytes field, Bytes value);
bool hash_update(Context *ctx, Object *hash, Bytes field, Bytes value);

/* Returns whether the field was there. */
bool hash_delete(Context *ctx, Object *hash, Bytes field);
