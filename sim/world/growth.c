/* A record stays small by thinning its points, but never those on either side of a conversion. */
#include "world/growth.h"

#include "types/memory_usage.h"

enum {
    SAMPLES = 5 /* MEMORY USAGE's default */
};

static size_t index_of(const GrowthLog *log, size_t db, Bytes key) {
    size_t i = 0;
    while (i < GROWTH_KEYS && (log->of[i].count == 0 || log->of[i].db != db ||
                               !bytes_equal(buffer_bytes(&log->of[i].key), key))) {
        i++;
    }
    return i;
}

const Growth *growth_of(const GrowthLog *log, size_t db, Bytes key) {
    const size_t index = index_of(log, db, key);
    return index < GROWTH_KEYS ? &log->of[index] : NULL;
}

/* Whether `middle` adds nothing to the line from `before` to `after`. */
static bool is_spare(GrowthPoint before, GrowthPoint middle, GrowthPoint after, size_t stride) {
    const size_t apart =
        middle.count > before.count ? middle.count - before.count : before.count - middle.count;
    const bool turns = (middle.count > before.count && middle.count > after.count) ||
                       (middle.count < before.count && middle.count < after.count);
    return before.encoding == middle.encoding && middle.encoding == after.encoding &&
           apart < stride && !turns;
}

static void thin(Growth *growth) {
    GrowthPoint *const points = growth->points;
    size_t kept = 1;
    growth->stride = growth->stride < SIZE_MAX / 2 ? 2 * growth->stride : growth->stride;
    for (size_t i = 1; i + 1 < growth->count; i++) {
        /* A list that converts back and forth has no spare points, so the oldest go regardless. */
        if (i > 1 && !is_spare(points[kept - 1], points[i], points[i + 1], growth->stride)) {
            points[kept++] = points[i];
        }
    }
    points[kept++] = points[growth->count - 1];
    growth->count = kept;
}

static void add_point(Growth *growth, GrowthPoint point) {
    const GrowthPoint *const last = growth->points + growth->count;
    if (growth->count >= 2 && is_spare(last[-2], last[-1], point, growth->stride)) {
        growth->count--;
    }
    if (growth->count == GROWTH_POINTS) {
        thin(growth);
    }
    growth->points[growth->count++] = point;
}

void growth_note(GrowthLog *log, Pool *pool, const Profile *profile, size_t db, Bytes key,
                 const Object *value) {
    size_t index = index_of(log, db, key);
    if (value == NULL || value->type == TYPE_STRING) {
        if (index < GROWTH_KEYS) {
            log->of[index].count = 0;
        }
        return;
    }
    if (index == GROWTH_KEYS) {
        index = log->next++ % GROWTH_KEYS;
        Growth *const fresh = &log->of[index];
        fresh->key.pool = pool;
        fresh->key.length = fresh->count = 0;
        buffer_append(&fresh->key, key);
        fresh->db = db;
        fresh->stride = 1;
    }
    add_point(
        &log->of[index],
        (GrowthPoint){object_count(value), memory_taken(profile, value, SAMPLES), value->encoding});
}

void growth_release(GrowthLog *log) {
    for (size_t i = 0; i < GROWTH_KEYS; i++) {
        if (log->of[i].key.pool != NULL) {
            buffer_release(&log->of[i].key);
        }
        log->of[i].count = 0;
    }
}
