/* Taking apart the replies that the comparisons need to look inside. */
#pragma once

#include "base/bytes.h"

#include "base/buffer.h"
#include <stdint.h>

/* The number on a reply's first line: an integer, or the length of a string or an array. */
int64_t reply_number(Bytes reply);

/* The strings of a reply: those in an array, a lone one, or none. */
typedef struct {
    Bytes *at;
    size_t count;
} Items;

Items items_of(Bytes reply);
void items_free(Items items);

/* How many of them are `wanted`. */
size_t items_count(Items items, Bytes wanted);

/* Whether two arrays hold the same runs of `run` strings, in any order. */
bool same_in_any_order(Bytes a, Bytes b, size_t run);

/* Whether two replies are the same, but that each positive integer in the first may be larger by up
 * to `most`. */
bool times_exceed_by(Bytes larger, Bytes smaller, int64_t most);

/* Which types a reply has, and at which depths: one bit for each. */
uint64_t types_in(Bytes reply);

/* Rewrites a RESP3 reply as RESP2 would have it, but that every nil is a string's. Only the writer
 * knows whether its items `are_pairs`, or arrays that happen to have two items. */
void flatten(Buffer *reply, bool are_pairs);
