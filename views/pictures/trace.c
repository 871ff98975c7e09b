/* Picks the element out of each kind of event that has one. */
#include "pictures/trace.h"

#include <string.h>

static void touch(Trace *trace, Bytes element, Mark mark) {
    const bool fits = element.length <= sizeof trace->element;
    trace->length = fits ? element.length : 0;
    trace->mark = fits ? mark : MARK_NONE;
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

void trace_follow(Trace *trace, const Event *event) {
    Digits digits;
    switch (event->kind) {
    case EVENT_COMMAND:
    case EVENT_WAIT_START:

    case EVENT_WORLD_START:
    case EVENT_ENCODING_CONVERT:
        trace->mark = MARK_NONE;
        break;
    case EVENT_LISTPACK_FIND:
        touch(trace, event->listpack_find.entry, MARK_VISITED);
        break;
    case EVENT_LISTPACK_INSERT:
        touch(trace, event->listpack_insert.entry, MARK_CHANGED);
        break;
    case EVENT_LISTPACK_REPLACE: /* the value of the field just found */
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
