/* A value in Redis's RDB format. DUMP's payload and an RDB file hold the same bytes for it:
 *
 *     payload     [type] value [format version: 2][CRC-64: 8]
 *     in a file   [type] key value
 *
 * A packed value is written as the very block it is in memory; any other, element by element.
 */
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
    DUMPED_SET_LISTPACK = 20,
    /* Hashes with field deadlines. Valkey's has each field's after its value. Redis's both start
     * with the earliest, and a table then has each field's distance from that before the field. */
    DUMPED_HASH_DEADLINES = 22,
    DUMPED_HASH_OFFSETS = 24,
    DUMPED_HASH_LISTPACKEX = 25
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

enum {
    DUMP_TIME_WIDTH = 8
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

static inline bool dump_has_deadlines(const DumpedForm *form) {
    return form->code >= DUMPED_HASH_DEADLINES;
}

/* The format forked with its servers, and neither branch reads the other's. */
enum {
    DUMP_VERSION_SHARED = 11, /* Redis 7.2's */
    DUMP_VERSION_REDIS = 14,  /* the newest of each that keystep reads */
    DUMP_VERSION_VALKEY = 80
};

/* Whether a server of one version of the format reads what another has. */
bool dump_version_reads(size_t own, size_t other);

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
