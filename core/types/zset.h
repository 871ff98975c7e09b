/* Sorted sets: a packed block of member, score, member, score... in order while small, then a
 * skiplist with a dict beside it for good. zset_range.h reads and removes stretches of one. */
#pragma once

#include "types/object.h"

/* An empty sorted set, in the encoding that suits `count` members starting with `first`. */
Object *zset_new(Context *ctx, Bytes first, size_t count, Verdict *verdict);

/* The same when all of them are known, the longest being `length` bytes. */
Object *zset_new_sized(Context *ctx, size_t length, size_t expected, Verdict *verdict);

/* Converts now if one command is about to add `count` members, more than the limit; or one
 * of `longest` bytes, which is 0 where the server does not look. */
void zset_expect(Context *ctx, Object *zset, size_t count, size_t longest);

/* What a lookup found, kept so that the change after it need not look again. */
typedef struct {
    bool found;
    double score;
    size_t offset;     /* in a packed block */
    TableEntry *entry; /* in a skiplist's dict */
} ZsetPlace;

ZsetPlace zset_find(Context *ctx, Object *zset, Bytes member);

/* The member must be new. */
void zset_insert(Context *ctx, Object *zset, Bytes member, double score);
void zset_rescore(Context *ctx, Object *zset, ZsetPlace place, Bytes member, double score);

/* Returns whether the member was there. */
bool zset_remove(Context *ctx, Object *zset, Bytes member);

/* Converts whatever the size, as SORT does before it reads one. */
void zset_make_skiplist(Context *ctx, Object *zset);

/* A score as a packed sorted set holds it. */
Bytes zset_packed_score(const Profile *profile, double score, Digits *digits);
