/* Hashes: a packed block of field, value, field, value... while small, then a dict for good. */
#pragma once

#include "types/object.h"

Object *hash_new(Context *ctx);
void hash_report_choice(Context *ctx, const Object *hash);

/* Converts now if a command's fields and values, `count` strings in all, are sure not to fit. */
void hash_expect(Context *ctx, Object *hash, const Bytes *strings, size_t count);

/* *value is good until the hash changes. */
bool hash_get(Context *ctx, Object *hash, Bytes field, Bytes *value, Digits *digits);

/* Returns whether the field is new. */
bool hash_set(Context *ctx, Object *hash, Bytes field, Bytes value);

/* Returns whether the field was there. */
bool hash_delete(Context *ctx, Object *hash, Bytes field);
