/* String values, in their three encodings:
 *
 *     int     the number sits in the object itself         one block of 16 bytes
 *     embstr  a short SDS follows the object               one block of up to 64 bytes
 *     raw     the object points at an SDS of its own       two blocks
 *
 * Only raw can grow, so any edit in place makes a string raw first. keyed.h has what
 * changes where the key is in the object too. */
#pragma once

#include "types/object.h"

enum {
    STRING_MAX_LENGTH = 512 * 1024 * 1024
};

/* Picks the encoding as SET does. Report the choice once the value is in the keyspace. */
Object *string_new(Context *ctx, Bytes text);
void string_report_choice(Context *ctx, const Object *string);

Object *string_new_text(Context *ctx, Bytes text); /* embstr or raw, even for digits */
Object *string_new_integer(Context *ctx, int64_t value);
Object *string_new_own_integer(Context *ctx, int64_t value); /* never the shared one */
void shared_integers_release(Context *ctx);
Object *string_new_raw(Context *ctx, Bytes text);
Object *string_new_zeroed(Context *ctx, size_t length); /* raw */

/* An int is printed into `digits`. */
Bytes string_text(const Object *string, Digits *digits);

/* The same, reading NULL as the empty string. */
Bytes string_text_or_empty(const Object *string, Digits *digits);

/* Redis makes one object for each of 0 to 9999 at start-up, and points many keys at it; unless
 * eviction needs each key's own record of use. */
bool integer_is_ready_made(const Context *ctx, int64_t value);
bool integer_is_shared(const Context *ctx, int64_t value);

/* For what INCR and its like arrive at. */
bool sum_is_shared(const Context *ctx, int64_t sum);
Object *string_new_sum(Context *ctx, int64_t sum);
