/* A value in Redis's RDB format. DUMP's payload and an RDB file hold the same bytes for it:
 *
 *     payload     [type] value [format version: 2][CRC-64: 8]
 *     in a file   [type] key value
 *
 * A packed value is written as the very block it is in memory; any other, element by element.
 * Nothing is compressed, as with `rdbcompression no`. */
#pragma once

#include "base/buffer.h"
#include "types/object.h"

typedef enum {
    DUMPED_STRING = 0,
    DUMPED_LIST = 1,
    DUMPED_SET = 2,
    DUMPED_ZSET_TEXT_SCORES = 3,
    DUMPED_HASH = 4,
    DUMPED_ZSET = 5,
    DUMPED_HASH_ZIPMAP = 9, /* from before Redis 2.6; only ever read */
    DUMPED_LIST_ZIPLIST = 10,
    DUMPED_INTSET = 11,
    DUMPED_ZSET_ZIPLIST = 12,
    DUMPED_HASH_ZIPLIST = 13,
    DUMPED_QUICK_ZIPLISTS = 14,
    DUMPED_HASH_LISTPACK = 16,
    DUMPED_ZSET_LISTPACK = 17,
    DUMPED_QUICK_LISTPACKS = 18,
    DUMPED_SET_LISTPACK = 20
} DumpedType;

typedef struct {
    DumpedType code;
    ValueType type;
    Encoding encoding;
    unsigned since; /* the first version of the format that has it */
} DumpedForm;

/* The first byte of a length: 00 + 6 bits, 01 + 14 bits, or one of these. */
enum {
    DUMP_LENGTH_14 = 0x40,
    DUMP_LENGTH_32 = 0x80,
    DUMP_LENGTH_64 = 0x81,
    DUMP_INT8 = 0xc0, /* a string that is an integer; then 16 and 32 bits */
    DUMP_LZF = 0xc3
};

/* What stands before each node of a quicklist of listpacks. */
enum {
    DUMP_NODE_PLAIN = 1,
    DUMP_NODE_PACKED = 2
};

/* In place of the length of a score's text. */
enum {
    DUMP_INFINITY = 254,
    DUMP_MINUS_INFINITY = 255
};

enum {
    DUMP_VERSION_MAX = 11 /* the newest format that keystep reads, which is Redis 7.2's */
};

/* NULL if this version of the format has no such code. */
const DumpedForm *dump_form(size_t version, uint64_t code);

DumpedType dump_type(const Profile *profile, const Object *value);

/* These append to `out`. */
void dump_le(Buffer *out, size_t width, uint64_t value);
void dump_length(Buffer *out, uint64_t length);
void dump_string(const Context *ctx, Buffer *out, Bytes text);
void dump_compressed(Buffer *out, Bytes compressed, size_t length);
void dump_value(const Context *ctx, Buffer *out, const Object *value);

/* Fills an empty buffer. */
void dump_payload(const Context *ctx, Buffer *out, const Object *value);

/* Returns whether the checksum is right and the version is not too new, and what they cover. */
bool dump_unwrap(const Profile *profile, Bytes payload, Bytes *contents);
