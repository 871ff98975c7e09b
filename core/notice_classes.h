/* The letters of notify-keyspace-events: which changes to keys are announced, and on which
 * channels. The setting's value has a bit for each. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

/* In the order of "g$lshzxetdanKEm", which is how Redis prints them. */
typedef enum {
    NOTICE_GENERIC,
    NOTICE_STRING,
    NOTICE_LIST,
    NOTICE_SET,
    NOTICE_HASH,
    NOTICE_ZSET,
    NOTICE_EXPIRED,
    NOTICE_EVICTED,
    NOTICE_STREAM,
    NOTICE_MODULE,
    NOTICE_ARRAY, /* "A" stands for all so far */
    NOTICE_NEW,
    NOTICE_BY_KEY,   /* on __keyspace@0__:KEY, with the event as the message */
    NOTICE_BY_EVENT, /* on __keyevent@0__:EVENT, with the key as the message */
    NOTICE_MISS,
    NOTICE_CLASSES
} NoticeClass;

static inline bool notice_classes_have(int64_t classes, NoticeClass one) {
    return ((uint64_t)classes >> one & 1U) != 0;
}

bool notice_classes_read(Bytes letters, int64_t *classes);
void notice_classes_write(int64_t classes, bool has_arrays, Buffer *out);
