/* Picks the element out of each kind of event that has one. */
#include "pictures/trace.h"

#include <string.h>

static void touch(Trace *trace, Bytes element, Mark mark) {
    const bool fits = element.length <= sizeof trace->element;
    trace->length = fits ? element.length : 0;
    trace->mark = fits ? mark : MARK_NONE;
    trace->offset = 0;
    if (trace->length > 0) {
        memcpy(trace->element, element.data, trace->length);
    }
}

static void touch_in(Trace *trace, DictRole role, Bytes element, Mark mark) {
    if (role != DICT_KEYS && role != DICT_EXPIRES) {
        touch(trace, element, mark);
    }
}

/* A bit is named by its offset. */
static void touch_bit(Trace *trace, size_t offset, Mark mark) {
    Digits digits;
    touch(trace, integer_text((int64_t)offset, &digits), mark);
}

static void keep_sample(Trace *trace, const KeySample *sample) {
    trace->sample_count = 0;
    for (size_t i = 0; i < sample->count && trace->sample_count < TRACE_SAMPLES; i++) {
        const Bytes key = sds_bytes(sample->entries[i]->key);
        if (key.length <= sizeof trace->sampled[0].text) {
            memcpy(trace->sampled[trace->sample_count].text, key.data, key.length);
            trace->sampled[trace->sample_count++].length = key.length;
        }
    }
}

void trace_follow(Trace *trace, const Event *event) {
    Digits digits;
    switch (event->kind) {
    case EVENT_COMMAND:
    case EVENT_WAIT_START:

    case EVENT_WORLD_START:
        *trace = (Trace){.mark = MARK_NONE};
        break;
    case EVENT_ENCODING_CONVERT:
    case EVENT_PACK_DELETE:
    case EVENT_QUICK_MERGE:
    case EVENT_QUICK_FULL:
    case EVENT_QUICK_NODE:
        trace->mark = MARK_NONE;
        break;
    case EVENT_EVICT_SAMPLE:
        keep_sample(trace, event->evict_sample.sample);
        break;
    case EVENT_GEO_ENCODE:
        trace->search =
            (GeoSearch){.centre = {event->geo_encode.longitude, event->geo_encode.latitude}};
        trace->has_place = true;
        break;
    case EVENT_GEO_PLAN:
    case EVENT_GEO_CELL:
        trace->search =
            *(event->kind == EVENT_GEO_PLAN ? event->geo_plan.search : event->geo_cell.search);
        trace->has_place = true;
        break;
    case EVENT_HLL_ADD:
        touch(trace, event->hll_add.entry, event->hll_add.raised ? MARK_CHANGED : MARK_VISITED);
        break;
    case EVENT_BLOOM_ADD:
        touch(trace, event->bloom_add.entry, MARK_CHANGED);
        break;
    case EVENT_BLOOM_TEST:
        touch(trace, event->bloom_test.entry, MARK_VISITED);
        break;
    case EVENT_PACK_FIND:
        touch(trace, event->pack_find.entry, MARK_VISITED);
        break;
    case EVENT_PACK_INSERT:
        touch(trace, event->pack_insert.entry, MARK_CHANGED);
        trace->mark = MARK_CHANGED; /* even if it is too long to keep, its offset finds it */
        trace->offset = event->pack_insert.offset;
        break;
    case EVENT_PACK_REPLACE: /* the value of the field just found */
        trace->mark = trace->mark == MARK_NONE ? MARK_NONE : MARK_CHANGED;
        break;
    case EVENT_INTSET_FIND:
        touch(trace, integer_text(event->intset_find.value, &digits), MARK_VISITED);
        break;
    case EVENT_INTSET_INSERT:
        touch(trace, integer_text(event->intset_insert.value, &digits), MARK_CHANGED);
        break;
    case EVENT_BITMAP_SET:
        touch_bit(trace, event->bitmap_set.offset,
                  event->bitmap_set.changed ? MARK_CHANGED : MARK_VISITED);
        break;
    case EVENT_BITMAP_GET:
        touch_bit(trace, event->bitmap_get.offset, MARK_VISITED);
        break;
    case EVENT_BITMAP_COUNT:
        touch_bit(trace, event->bitmap_count.first, MARK_VISITED);
        break;
    case EVENT_BITMAP_FIND:
        touch_bit(trace, event->bitmap_find.last, MARK_VISITED);
        break;
    case EVENT_DICT_FIND:
        touch_in(trace, event->dict_find.dict, event->dict_find.entry, MARK_VISITED);
        break;
    case EVENT_DICT_ADD:
        touch_in(trace, event->dict_add.dict, event->dict_add.entry, MARK_CHANGED);
        break;
    case EVENT_DICT_DELETE:
        touch_in(trace, event->dict_delete.dict, event->dict_delete.entry, MARK_LEAVING);
        break;
    case EVENT_SKIPLIST_LEVEL:
        touch(trace, event->skiplist_level.member, MARK_CHANGED);
        break;
    default:
        break;
    }
}
