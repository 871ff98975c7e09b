/* Commands that report on the object behind a key. */
#include "commands/call.h"
#include "structures/dict_walk.h"
#include "types/dump.h"
#include "types/string_value.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    LRU_CLOCK_MASK = (1 << 24) - 1
};

static int64_t keys_holding(const Engine *engine, int64_t integer) {
    int64_t count = 0;
    for (const Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        for (DictWalk walk = {.dict = &db->keys}; dict_walk_next(&walk) != NULL;) {
            const Object *const value = walk.entry->value.object;
            count += value->encoding == ENCODING_INT && value->integer == integer ? 1 : 0;
        }
    }
    return count;
}

/* keystep gives each key an object of its own, so sharing is worked out from the value. */
static int64_t refcount(const Call *call, const Object *value) {
    if (value->encoding != ENCODING_INT || !integer_is_shared(value->integer)) {
        return 1;
    }
    /* The server's own table of them holds one reference. */
    return call->ctx->profile->counts_shared_integers
               ? 1 + keys_holding(call->engine, value->integer)
               : INT32_MAX;
}

void command_object_refcount(Call *call) {
    const Object *const value = call_lookup(call, call->argv[2]);
    if (value == NULL) {
        reply_nil(call->reply);
    } else {
        reply_integer(call->reply, refcount(call, value));
    }
}

/* Goes straight to the key dict, so it sees a dead key too. NULL after an error. */
static const DictEntry *debugged_entry(Call *call) {
    if (call->argc != 3) {
        reply_error(
            call->reply,
            "ERR unknown subcommand or wrong number of arguments for '%.*s'. Try DEBUG HELP.",
            QUOTED(call->argv[1]));
        return NULL;
    }
    const DictEntry *const entry = dict_find(call->ctx, &call->db->keys, call->argv[2]);
    if (entry == NULL) {
        reply_error(call->reply, "ERR no such key");
    }
    return entry;
}

/* The address is left as 0: a real one would differ from run to run. */
void command_debug_object(Call *call) {
    const DictEntry *const entry = debugged_entry(call);
    if (entry == NULL) {
        return;
    }
    const Object *const value = entry->value.object;
    Buffer dumped = {.pool = call->reply->pool};
    dump_value(call->ctx->profile, &dumped, value);
    char line[320];
    (void)snprintf(line, sizeof line,
                   "Value at:0x0 refcount:%" PRId64 " encoding:%s serializedlength:%zu lru:%" PRId64
                   " lru_seconds_idle:0",
                   refcount(call, value), ENCODING_NAMES[value->encoding], dumped.length,
                   call->now_ms / 1000 & LRU_CLOCK_MASK);
    reply_status(call->reply, line);
    buffer_release(&dumped);
}

static size_t spare_room(const Sds *sds) {
    return sds_capacity(sds) - sds_bytes(sds).length;
}

void command_debug_sdslen(Call *call) {
    const DictEntry *const entry = debugged_entry(call);
    if (entry == NULL) {
        return;
    }
    const Object *const value = entry->value.object;
    if (value->encoding != ENCODING_EMBSTR && value->encoding != ENCODING_RAW) {
        reply_error(call->reply, "ERR Not an sds encoded string.");
        return;
    }
    const size_t shared = value->encoding == ENCODING_EMBSTR ? sizeof *value : 0;
    char line[256];
    (void)snprintf(line, sizeof line,
                   "key_sds_len:%zu, key_sds_avail:%zu, key_zmalloc: %zu, "
                   "val_sds_len:%zu, val_sds_avail:%zu, val_zmalloc: %zu",
                   sds_bytes(entry->key).length, spare_room(entry->key),
                   size_class(sds_block_size(entry->key)), sds_bytes(value->text).length,
                   spare_room(value->text),
                   size_class(shared + sds_block_size(value->text)) - shared);
    reply_status(call->reply, line);
}

void command_object_help(Call *call) {
    static const char *const LINES[] = {
        "OBJECT <subcommand> [<arg> [value] [opt] ...]. Subcommands are:",
        "ENCODING <key>",
        "    Return the kind of internal representation used in order to store the value",
        "    associated with a <key>.",
        "FREQ <key>",
        "    Return the access frequency index of the <key>. The returned integer is",
        "    proportional to the logarithm of the recent access frequency of the key.",
        "IDLETIME <key>",
        "    Return the idle time of the <key>, that is the approximated number of",
        "    seconds elapsed since the last access to the key.",
        "REFCOUNT <key>",
        "    Return the number of references of the value associated with the specified",
        "    <key>.",
        "HELP",
        "    Print this help.",
    };
    reply_lines(call->reply, LINES, COUNT_OF(LINES));
}

void command_memory_help(Call *call) {
    static const char *const LINES[] = {
        "MEMORY <subcommand> [<arg> [value] [opt] ...]. Subcommands are:",
        "DOCTOR",
        "    Return memory problems reports.",
        "MALLOC-STATS",
        "    Return internal statistics report from the memory allocator.",
        "PURGE",
        "    Attempt to purge dirty pages for reclamation by the allocator.",
        "STATS",
        "    Return information about the memory usage of the server.",
        "USAGE <key> [SAMPLES <count>]",
        "    Return memory in bytes used by <key> and its value. Nested values are",
        "    sampled up to <count> times (default: 5, 0 means sample all).",
        "HELP",
        "    Print this help.",
    };
    reply_lines(call->reply, LINES, COUNT_OF(LINES));
}
