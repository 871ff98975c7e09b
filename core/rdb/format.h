/* An RDB file is "REDIS" and a version in four digits, or "VALKEY" and three, then records, then a
 * checksum. A record is led by a value's type (dump.h) or by one of these codes. */
#pragma once

enum {
    RDB_HEADER_BYTES = 9,
    RDB_CHECKSUM_SINCE = 5
};

typedef enum {
    RDB_MODULE_VALUE = 7,
    RDB_STREAM = 15,
    RDB_STREAM_2 = 19, /* with more counters, from Redis 7.0 */
    RDB_STREAM_3 = 21, /* and one more time for each consumer, from 7.2 */
    RDB_STREAM_4 = 26, /* and what it remembers of its producers, from 8.6 */
    RDB_STREAM_5 = 27, /* and the messages that each group has had back, from 8.8 */
    RDB_ARRAY = 28,
    RDB_SLOT_SIZES = 0xf4, /* in a cluster */
    RDB_FUNCTIONS = 0xf5,
    RDB_MODULE_DATA = 0xf7, /* that belongs to no key */
    /* The next two, and a deadline, are about the key that follows. */
    RDB_IDLE_TIME = 0xf8,
    RDB_LFU_COUNTER = 0xf9,
    RDB_FIELD = 0xfa, /* a name and a value about the file itself */
    RDB_TABLE_SIZES = 0xfb,
    RDB_DEADLINE = 0xfc,
    RDB_DEADLINE_IN_SECONDS = 0xfd,
    RDB_SELECT = 0xfe,
    RDB_END = 0xff
} RdbCode;
