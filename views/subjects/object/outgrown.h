/* A string that no longer fits beside its name, or its deadline. */
#pragma once

#include "events/event.h"
#include "types/object.h"

/* That string, if the event starts or ends its move out of the block; or NULL. No other string
 * converts because of its length. */
static inline const Object *outgrown_string(const Event *event) {
    const Object *value = NULL;
    if (event->kind == EVENT_ENCODING_LIMIT && event->encoding_limit.reason == REASON_LENGTH) {
        value = event->encoding_limit.value;
    } else if (event->kind == EVENT_ENCODING_CONVERT &&
               event->encoding_convert.reason == REASON_LENGTH) {
        value = event->encoding_convert.after;
    }
    return value != NULL && value->type == TYPE_STRING ? value : NULL;
}
