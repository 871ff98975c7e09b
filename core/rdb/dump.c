/* Writing a value. */
#include "rdb/dump.h"

#include "base/compress.h"
#include "base/crc64.h"
#include "base/endian.h"
#include "types/copy.h"
#include "types/field.h"
#include "types/field_deadlines.h"
#include "types/members.h"
#include "types/string_value.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    COMPRESSED_ABOVE = 20,
    COMPRESSION_SAVES = 4,
    VERSION_WIDTH = 2,
    CHECKSUM_WIDTH = 8
};

/* Of two rows that suit a value, the later is used. */
static const DumpedForm FORMS[] = {
    {DUMPED_STRING, TYPE_STRING, ENCODING_RAW, 1},
    {DUMPED_SET, TYPE_SET, ENCODING_HASHTABLE, 1},
    {DUMPED_ZSET_TEXT_SCORES, TYPE_ZSET, ENCODING_SKIPLIST, 1},
    {DUMPED_HASH_ZIPMAP, TYPE_HASH, ENCODING_HASHTABLE, 1},
    {DUMPED_HASH, TYPE_HASH, ENCODING_HASHTABLE, 1},
    {DUMPED_ZSET, TYPE_ZSET, ENCODING_SKIPLIST, 8},
    {DUMPED_LIST, TYPE_LIST, ENCODING_LINKEDLIST, 1},
    {DUMPED_LIST_ZIPLIST, TYPE_LIST, ENCODING_ZIPLIST, 2},
    {DUMPED_QUICK_ZIPLISTS, TYPE_LIST, ENCODING_QUICKLIST, 7},
    {DUMPED_QUICK_LISTPACKS, TYPE_LIST, ENCODING_QUICKLIST, 10},
    {DUMPED_INTSET, TYPE_SET, ENCODING_INTSET, 2},
    {DUMPED_ZSET_ZIPLIST, TYPE_ZSET, ENCODING_ZIPLIST, 2},
    {DUMPED_HASH_ZIPLIST, TYPE_HASH, ENCODING_ZIPLIST, 4},
    {DUMPED_HASH_LISTPACK, TYPE_HASH, ENCODING_LISTPACK, 10},
    {DUMPED_ZSET_LISTPACK, TYPE_ZSET, ENCODING_LISTPACK, 10},
    {DUMPED_SET_LISTPACK, TYPE_SET, ENCODING_LISTPACK, 11},
    {DUMPED_HASH_OFFSETS, TYPE_HASH, ENCODING_HASHTABLE, 12},
    {DUMPED_HASH_LISTPACKEX, TYPE_HASH, ENCODING_LISTPACKEX, 12},
    {DUMPED_HASH_DEADLINES, TYPE_HASH, ENCODING_HASHTABLE, DUMP_VERSION_VALKEY},
};

bool dump_version_reads(size_t own, size_t other) {
    return other <= own && (other <= DUMP_VERSION_SHARED || own < DUMP_VERSION_VALKEY ||
                            other >= DUMP_VERSION_VALKEY);
}

const DumpedForm *dump_form(size_t version, uint64_t code) {
    for (const DumpedForm *form = FORMS; form < FORMS + COUNT_OF(FORMS); form++) {
        if (form->code == code && dump_version_reads(version, form->since)) {
            return form;
        }
    }
    return NULL;
}

DumpedType dump_type(const Profile *profile, const Object *value) {
    if (value->type == TYPE_LIST && value->encoding == ENCODING_LISTPACK) {
        return DUMPED_QUICK_LISTPACKS; /* as a quicklist of one node */
    }
    const bool is_timed =
        value->encoding == ENCODING_LISTPACKEX || hash_first_deadline(value) != NO_DEADLINE;
    DumpedType code = DUMPED_STRING;
    for (const DumpedForm *form = FORMS; form < FORMS + COUNT_OF(FORMS); form++) {
        if (form->type == value->type && form->encoding == value->encoding &&
            dump_version_reads(profile->rdb_version, form->since) &&
            (!dump_has_deadlines(form) || is_timed)) {
            code = form->code;
        }
    }
    return code;
}

void dump_le(Buffer *out, size_t width, uint64_t value) {
    uint8_t bytes[8];
    write_le(bytes, width, value);
    buffer_append(out, (Bytes){(const char *)bytes, width});
}

static void put_be(Buffer *out, size_t width, uint64_t value) {
    while (width-- > 0) {
        dump_le(out, 1, value >> (8 * width));
    }
}

void dump_length(Buffer *out, uint64_t length) {
    if (length < 1 << 6) {
        put_be(out, 1, length);
    } else if (length < 1 << 14) {
        put_be(out, 2, DUMP_LENGTH_14 << 8 | length);
    } else {
        put_be(out, 1, length <= UINT32_MAX ? DUMP_LENGTH_32 : DUMP_LENGTH_64);
        put_be(out, length <= UINT32_MAX ? 4 : 8, length);
    }
}

void dump_compressed(Buffer *out, Bytes compressed, size_t length) {
    dump_le(out, 1, DUMP_LZF);
    dump_length(out, compressed.length);
    dump_length(out, length);
    buffer_append(out, compressed);
}

/* Returns whether compressing saved enough to pay for the two lengths that it needs. */
static bool try_compressing(Buffer *out, Bytes text) {
    Buffer compressed = {.pool = out->pool};
    const bool pays = compress_into(&compressed, text, text.length - COMPRESSION_SAVES);
    if (pays) {
        dump_compressed(out, buffer_bytes(&compressed), text.length);
    }
    buffer_release(&compressed);
    return pays;
}

void dump_string(const Context *ctx, Buffer *out, Bytes text) {
    int64_t value = 0;
    const bool is_integer = integer_parse(text, &value);
    for (size_t form = 0; form < 3 && is_integer; form++) {
        const size_t width = (size_t)1 << form;
        const int64_t bound = INT64_C(1) << (8 * width - 1);
        if (value >= -bound && value < bound) {
            dump_le(out, 1, DUMP_INT8 + form);
            dump_le(out, width, (uint64_t)value);
            return;
        }
    }
    if (ctx->settings.of[SETTING_RDB_COMPRESSION] == 0 || text.length <= COMPRESSED_ABOVE ||
        !try_compressing(out, text)) {
        dump_length(out, text.length);
        buffer_append(out, text);
    }
}

static void dump_score_as_text(Buffer *out, double score) {
    if (isinf(score)) {
        dump_le(out, 1, score > 0 ? DUMP_INFINITY : DUMP_MINUS_INFINITY);
        return;
    }
    Digits digits;
    dump_le(out, 1, (uint64_t)snprintf(digits.text, sizeof digits.text, "%.17g", score));
    buffer_append(out, bytes_of(digits.text));
}

static void dump_table(const Context *ctx, Buffer *out, const Object *value) {
    for (TableWalk walk = {.table = object_table(value)}; table_walk_next(&walk) != NULL;) {
        dump_string(ctx, out, sds_bytes(walk.entry->key));
        if (value->type == TYPE_HASH) {
            dump_string(ctx, out, sds_bytes(walk.entry->value.text));
        } else if (value->type == TYPE_ZSET) {
            dump_score_as_text(out, walk.entry->value.score);
        }
    }
}

static void dump_with_deadlines(const Context *ctx, Buffer *out, const Object *hash) {
    dump_length(out, object_count(hash));
    for (TableWalk walk = {.table = hash->table}; table_walk_next(&walk) != NULL;) {
        dump_string(ctx, out, sds_bytes(walk.entry->key));
        dump_string(ctx, out, sds_bytes(walk.entry->value.text));
        dump_le(out, DUMP_TIME_WIDTH, (uint64_t)field_deadline(walk.entry));
    }
}

/* A distance is shorter than a deadline. It counts from 1, so that 0 can mean none. */
static void dump_with_offsets(const Context *ctx, Buffer *out, const Object *hash) {
    const int64_t earliest_ms = hash_first_deadline(hash);
    dump_le(out, DUMP_TIME_WIDTH, (uint64_t)earliest_ms);
    dump_length(out, object_count(hash));
    for (TableWalk walk = {.table = hash->table}; table_walk_next(&walk) != NULL;) {
        const int64_t deadline_ms = field_deadline(walk.entry);
        dump_length(out,
                    deadline_ms == NO_DEADLINE ? 0 : (uint64_t)(deadline_ms - earliest_ms) + 1);
        dump_string(ctx, out, sds_bytes(walk.entry->key));
        dump_string(ctx, out, sds_bytes(walk.entry->value.text));
    }
}

/* The time in front is the one that the hash is filed under, and so may be stale. */
static void dump_listpackex(const Context *ctx, Buffer *out, const Object *hash) {
    const int64_t filed_ms = hash->timers->filed.deadline_ms;
    dump_le(out, DUMP_TIME_WIDTH, filed_ms == NO_DEADLINE ? 0 : (uint64_t)filed_ms);
    dump_string(ctx, out, object_block(hash));
}

/* Highest first, so that on loading each member goes in at the head, with no search. */
static void dump_skiplist(const Context *ctx, Buffer *out, const Object *zset) {
    ZsetCursor at = zset_last(zset);
    do {
        Digits digits;
        const double score = zset_score(&at);
        uint64_t bits = 0;
        memcpy(&bits, &score, sizeof bits);
        dump_string(ctx, out, zset_member(&at, &digits));
        dump_le(out, sizeof bits, bits);
    } while (zset_previous(&at));
}

/* A node that is compressed already goes out as it is. */
static void dump_node(const Context *ctx, Buffer *out, const Quicklist *list,
                      const QuickNode *node) {
    Digits digits;
    const Bytes contents = quick_contents(list, node, &digits);
    if (list->format == ENCODING_LISTPACK) {
        dump_length(out, node->is_plain ? DUMP_NODE_PLAIN : DUMP_NODE_PACKED);
    }
    if (node->squeezed.length > 0) {
        dump_compressed(out, buffer_bytes(&node->squeezed), contents.length);
    } else {
        dump_string(ctx, out, contents);
    }
}

static void dump_list(const Context *ctx, Buffer *out, const Object *list) {
    if (list->encoding == ENCODING_LINKEDLIST) {
        dump_length(out, list->linked->length);
        for (const LinkedNode *node = list->linked->head; node != NULL; node = node->next) {
            dump_string(ctx, out, sds_bytes(node->text));
        }
    } else if (list->encoding == ENCODING_QUICKLIST) {
        dump_length(out, list->quick->nodes);
        for (const QuickNode *node = list->quick->head; node != NULL; node = node->next) {
            dump_node(ctx, out, list->quick, node);
        }
    } else {
        dump_length(out, 1);
        dump_length(out, DUMP_NODE_PACKED);
        dump_string(ctx, out, object_block(list));
    }
}

void dump_value(const Context *ctx, Buffer *out, const Object *value) {
    if (value->type == TYPE_STRING) {
        Digits digits;
        dump_string(ctx, out, string_text(value, &digits));
    } else if (value->type == TYPE_LIST && value->encoding != ENCODING_ZIPLIST) {
        dump_list(ctx, out, value);
    } else if (value->encoding == ENCODING_LISTPACKEX) {
        dump_listpackex(ctx, out, value);
    } else if (hash_first_deadline(value) != NO_DEADLINE) {
        (dump_type(ctx->profile, value) == DUMPED_HASH_OFFSETS
             ? dump_with_offsets
             : dump_with_deadlines)(ctx, out, value);
    } else if (object_table(value) == NULL) {
        dump_string(ctx, out, object_block(value));
    } else {
        dump_length(out, object_count(value));
        (dump_type(ctx->profile, value) == DUMPED_ZSET ? dump_skiplist : dump_table)(ctx, out,
                                                                                     value);
    }
}

void dump_payload(const Context *ctx, Buffer *out, const Object *value) {
    dump_le(out, 1, dump_type(ctx->profile, value));
    dump_value(ctx, out, value);
    dump_le(out, VERSION_WIDTH, ctx->profile->rdb_version);
    dump_le(out, CHECKSUM_WIDTH, crc64(buffer_bytes(out)));
}

bool dump_unwrap(const Profile *profile, Bytes payload, Bytes *contents) {
    if (payload.length < VERSION_WIDTH + CHECKSUM_WIDTH) {
        return false;
    }
    *contents = bytes_slice(payload, 0, payload.length - VERSION_WIDTH - CHECKSUM_WIDTH);
    const uint8_t *const footer = (const uint8_t *)payload.data + contents->length;
    return dump_version_reads(profile->rdb_version, (size_t)read_le(footer, VERSION_WIDTH)) &&
           read_le(footer + VERSION_WIDTH, CHECKSUM_WIDTH) ==
               crc64(bytes_slice(payload, 0, contents->length + VERSION_WIDTH));
}
