/* Commands that report on the object behind a key. */
#include "commands/call.h"
#include "keyspace/access.h"
#include "rdb/dump.h"
#include "structures/table.h"
#include "types/keyed.h"
#include "types/string_value.h"

#include <inttypes.h>
#include <stdio.h>

/* Replies nil, and returns NULL, if there is no such key. */
static const Object *inspected(Call *call) {
    const Bytes key = call->argv[2];
    const TableEntry *const entry =
        call->ctx->profile->object_sees_dead ? table_find(call->ctx, &call->db->keys, key) : NULL;
    const Object *const value = entry != NULL ? entry->value.object : call_inspect(call, key);
    if (value == NULL) {
        reply_nil(call->reply);
    }
    return value;
}

void command_object_encoding(Call *call) {
    const Object *const value = inspected(call);
    if (value != NULL) {
        reply_bulk(call->reply, bytes_of(ENCODING_NAMES[value->encoding]));
    }
}

/* The same 24 bits hold one or the other. */
static void reply_access(Call *call, bool wants_counter) {
    const Object *const value = inspected(call);
    if (value != NULL && wants_counter != policy_is_lfu(context_policy(call->ctx))) {
        reply_error(
            call->reply,
            "ERR An LFU maxmemory policy is %s not tracked. Please note that when switching "
            "between policies at runtime LRU and LFU data will take some time to adjust.",
            wants_counter ? "not selected, access frequency" : "selected, idle time");
    } else if (value != NULL) {
        reply_count(call->reply,
                    (wants_counter ? access_counter : access_idle_seconds)(call->ctx, value));
    }
}

void command_object_idletime(Call *call) {
    reply_access(call, false);
}

void command_object_freq(Call *call) {
    reply_access(call, true);
}

static int64_t keys_holding(const Engine *engine, const Object *shared) {
    int64_t count = 0;
    for (const Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        for (TableWalk walk = {.table = &db->keys}; table_walk_next(&walk) != NULL;) {
            count += walk.entry->value.object == shared ? 1 : 0;
        }
    }
    return count;
}

static int64_t refcount(const Call *call, const Object *value) {
    if (!value->is_shared) {
        return 1;
    }
    /* The server's own table of them holds one reference. */
    return call->ctx->profile->counts_shared_integers ? 1 + keys_holding(call->engine, value)
                                                      : INT32_MAX;
}

void command_object_refcount(Call *call) {
    const Object *const value = inspected(call);
    if (value != NULL) {
        reply_integer(call->reply, refcount(call, value));
    }
}

/* Goes straight to the key dict, so it sees a dead key too. NULL after an error. */
static const TableEntry *debugged_entry(Call *call, size_t most_words) {
    if (call->argc < 3 || call->argc > most_words) {
        call_fail_subcommand(call);
        return NULL;
    }
    const TableEntry *const entry = table_find(call->ctx, &call->db->keys, call->argv[2]);
    if (entry == NULL) {
        reply_error(call->reply, "ERR no such key");
    }
    return entry;
}

static void describe_quicklist(Call *call, const Quicklist *list) {
    size_t bytes = 0;
    for (const QuickNode *node = list->head; node != NULL; node = node->next) {
        Digits digits;
        bytes += quick_contents(list, node, &digits).length;
    }
    buffer_format(call->reply,
                  " ql_nodes:%zu ql_avg_node:%.2f ql_%s_max:%" PRId64
                  " ql_compressed:%d ql_uncompressed_size:%zu",
                  list->nodes, (double)list->length / (double)list->nodes,
                  ENCODING_NAMES[list->format], list->fill < -5 ? -5 : list->fill, list->depth > 0,
                  bytes);
}

/* Redis forgets to count the time in front of a hash that has deadlines. */
static size_t serialized_length(const Call *call, const Object *value) {
    Buffer dumped = {.pool = call->reply->pool};
    dump_value(call->ctx, &dumped, value);
    const size_t length = dumped.length;
    buffer_release(&dumped);
    return length -
           (dump_type(call->ctx->profile, value) >= DUMPED_HASH_OFFSETS ? DUMP_TIME_WIDTH : 0);
}

/* The address is left as 0: a real one would differ from run to run. */
void command_debug_object(Call *call) {
    const TableEntry *const entry =
        debugged_entry(call, call->ctx->profile->dialect == DIALECT_VALKEY ? 4 : 3);
    if (entry == NULL) {
        return;
    }
    const Object *const value = entry->value.object;
    buffer_format(call->reply, "+Value at:0x0 refcount:%" PRId64 " encoding:%s",
                  refcount(call, value), ENCODING_NAMES[value->encoding]);
    if (call->argc == 3 || !bytes_is(call->argv[3], "fast")) {
        buffer_format(call->reply, " serializedlength:%zu", serialized_length(call, value));
    }
    buffer_format(call->reply, " lru:%" PRIu32 " lru_seconds_idle:%zu", value->access,
                  access_idle_seconds(call->ctx, value));
    if (value->encoding == ENCODING_QUICKLIST) {
        describe_quicklist(call, value->quick);
    }
    buffer_append(call->reply, bytes_of("\r\n"));
}

static size_t spare_room(const Sds *sds) {
    return sds_capacity(sds) - sds_bytes(sds).length;
}

static void reply_keyed_lengths(Call *call, const TableEntry *entry) {
    const Profile *const profile = call->ctx->profile;
    const Object *const value = entry->value.object;
    const KeyedLayout layout = keyed_layout(profile, value, sds_bytes(entry->key));
    const bool is_inside = value->encoding == ENCODING_EMBSTR;
    const size_t apart = profile->counts_exact_bytes
                             ? sds_block_size(value->text)
                             : profile_block(profile, sds_block_size(value->text));
    char line[256];
    (void)snprintf(
        line, sizeof line,
        profile->key_home == KEY_IN_OBJECT ? "key_sds_len:%zu, key_sds_avail:0, key_zmalloc: %zu, "
                                             "val_sds_len:%zu, val_sds_avail:%zu, val_zmalloc: %zu"
                                           : "key_sds_len:%zu key_sds_avail:0 obj_alloc:%zu "
                                             "val_sds_len:%zu val_sds_avail:%zu val_alloc:%zu",
        sds_bytes(entry->key).length, layout.block, sds_bytes(value->text).length,
        is_inside ? keyed_spare_bytes(layout) : spare_room(value->text), is_inside ? 0 : apart);
    reply_status(call->reply, line);
}

void command_debug_sdslen(Call *call) {
    const TableEntry *const entry = debugged_entry(call, 3);
    if (entry == NULL) {
        return;
    }
    const Object *const value = entry->value.object;
    if (value->encoding != ENCODING_EMBSTR && value->encoding != ENCODING_RAW) {
        reply_error(call->reply, "ERR Not an sds encoded string.");
        return;
    }
    if (objects_hold_keys(call->ctx->profile)) {
        reply_keyed_lengths(call, entry);
        return;
    }
    const size_t shared = value->encoding == ENCODING_EMBSTR ? call->ctx->profile->sizes.object : 0;
    char line[256];
    (void)snprintf(line, sizeof line,
                   "key_sds_len:%zu, key_sds_avail:%zu, key_zmalloc: %zu, "
                   "val_sds_len:%zu, val_sds_avail:%zu, val_zmalloc: %zu",
                   sds_bytes(entry->key).length, spare_room(entry->key),
                   profile_block(call->ctx->profile, sds_block_size(entry->key)),
                   sds_bytes(value->text).length, spare_room(value->text),
                   profile_block(call->ctx->profile, shared + sds_block_size(value->text)) -
                       shared);
    reply_status(call->reply, line);
}
