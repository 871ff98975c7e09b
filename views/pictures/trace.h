/* The member or field that the latest command touched. A reply, or a note after it, is not about
 * any element itself, yet the picture should stay on the one that just changed. So a screen is
 * drawn after hearing the few steps before it, and this is all that it keeps of them. */
#pragma once

#include "sketches/geo.h"
#include "world/world.h"

/* A change is marked by shape as well as colour: (looked at), [changed], [×about to go]. */
typedef enum {
    MARK_NONE,
    MARK_VISITED,
    MARK_CHANGED,
    MARK_LEAVING
} Mark;

enum {
    TRACE_SAMPLES = 11,
    TRACE_STEPS = 24 /* how far back to start listening */
};

/* Start as zero. */
typedef struct {
    char element[256];
    size_t length;
    Mark mark;
    size_t offset;               /* of that element in a packed block, or 0 */
    size_t moved_from, moved_to; /* the places of the latest triple to move, from 1; or 0 */
    size_t rank;                 /* the latest that a skiplist worked out, from 1; or 0 */
    struct {
        char text[64];
        size_t length;
    } sampled[TRACE_SAMPLES]; /* by the latest eviction */
    size_t sample_count;
    GeoSearch search; /* the latest; or with no cells, only the place last added as its centre */
    bool has_place;
} Trace;

/* For the subjects' steps. A member of an intset, or a bit's offset, is named by its number. */
void trace_touch(Trace *trace, Bytes element, Mark mark);
void trace_touch_number(Trace *trace, int64_t number, Mark mark);
void trace_unmark(Trace *trace, const Event *event);
