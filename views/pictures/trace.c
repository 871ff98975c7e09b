/* An element is copied, since the event that named it does not last. */
#include "pictures/trace.h"

#include <string.h>

void trace_touch(Trace *trace, Bytes element, Mark mark) {
    const bool fits = element.length <= sizeof trace->element;
    trace->length = fits ? element.length : 0;
    trace->mark = fits ? mark : MARK_NONE;
    trace->offset = 0;
    if (trace->length > 0) {
        memcpy(trace->element, element.data, trace->length);
    }
}

void trace_touch_number(Trace *trace, int64_t number, Mark mark) {
    Digits digits;
    trace_touch(trace, integer_text(number, &digits), mark);
}

void trace_unmark(Trace *trace, const Event *event) {
    (void)event;
    trace->mark = MARK_NONE;
}
