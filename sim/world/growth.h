/* How a collection's memory has gone with its size: what MEMORY USAGE would have said after each
 * command that changed it. The engine remembers no such thing, so the world does, for the picture.
 */
#pragma once

#include "base/buffer.h"
#include "types/object.h"

enum {
    GROWTH_KEYS = 4, /* the latest few to be written */
    GROWTH_POINTS = 192
};

typedef struct {
    size_t count, bytes;
    Encoding encoding;
} GrowthPoint;

typedef struct {
    Buffer key;
    size_t db;
    GrowthPoint points[GROWTH_POINTS]; /* in the order they happened; the last is the present */
    size_t count;
    size_t stride; /* points are kept about this many elements apart */
} Growth;

/* Start as zero. */
typedef struct {
    Growth of[GROWTH_KEYS];
    size_t next;
} GrowthLog;

/* `value` is what a command left at the key: NULL, or a string, ends its record. */
void growth_note(GrowthLog *log, Pool *pool, const Profile *profile, size_t db, Bytes key,
                 const Object *value);
void growth_release(GrowthLog *log);

/* NULL if there is no record. */
const Growth *growth_of(const GrowthLog *log, size_t db, Bytes key);
