/* Sets: an intset while all members are integers, a listpack while they are few and short, and
 * otherwise a dict with no values. Conversions go one way only. */
#pragma once

#include "types/object.h"

/* An empty set, in the encoding that suits `count` members starting with `first`. */
Object *set_new(Context *ctx, Bytes first, size_t count, Verdict *verdict);

/* An empty set for members of `set`: a listpack if that is no intset and the profile packs sets,
 * else an intset. */
Object *set_new_like(Context *ctx, const Object *set, Verdict *verdict);

/* Converts now if one command is about to add `count` members, more than the limit. */
void set_expect(Context *ctx, Object *set, size_t count);

bool set_contains(Context *ctx, Object *set, Bytes member);

/* Both return whether the set changed. */
bool set_add(Context *ctx, Object *set, Bytes member);
bool set_remove(Context *ctx, Object *set, Bytes member);

/* The set must not be empty. The result is good until it changes. */
Bytes set_random(Context *ctx, Object *set, Digits *digits);
