/* What the string commands share with the bitmap commands. */
#pragma once

#include "commands/call.h"

/* Reads the string at argv[1] into *text. A missing key reads as empty, and leaves *string NULL. */
bool string_open(Call *call, Object **string, Bytes *text, Digits *digits);

/* Makes the string at argv[1], which is NULL if missing, raw and at least `length` bytes long. */
Object *string_stretch(Call *call, Object *string, size_t length);

/* Turns positions that may count back from -1 into ones within `length`, as GETRANGE does. Returns
 * false if nothing lies between them. */
bool string_settle_range(int64_t *first, int64_t *last, uint64_t length);

/* Both put the result of counting in place of the string at argv[1], which is NULL if missing. */
void string_store_sum(Call *call, Object *string, int64_t sum);
void string_store_float(Call *call, const Object *string, Bytes text);
