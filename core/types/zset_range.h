/* Moving through a sorted set in order, whatever its encoding. A range by rank, by score or by
 * member is the same thing here: what lies between two bounds. */
#pragma once

#include "types/object.h"

/* {.zset = zset} stands before the first member. */
typedef struct {
    const Object *zset;
    size_t rank;              /* from 1 */
    size_t offset;            /* of the member, in a packed block */
    const SkiplistNode *node; /* in a skiplist */
} ZsetCursor;

/* The members that `end` passes and `start` does not. */
typedef struct {
    Bound start, end;
} ZsetRange;

/* Stands on the last member that the bound passes, or before the first. For GOAL_RANK, the bound
 * must be on a member that is there. */
ZsetCursor zset_seek(Context *ctx, const Object *zset, SearchGoal goal, Bound bound);

/* Stands on the last member of a skiplist that is not empty, with no search. */
ZsetCursor zset_last(const Object *zset);

/* Both return false if there is no such member. */
bool zset_next(ZsetCursor *cursor);
bool zset_previous(ZsetCursor *cursor);

Bytes zset_member(const ZsetCursor *cursor, Digits *digits);
double zset_score(const ZsetCursor *cursor);
bool zset_passed_by(const ZsetCursor *cursor, const Bound *bound);

/* Returns how many members it removed. */
size_t zset_remove_range(Context *ctx, Object *zset, ZsetRange range);
