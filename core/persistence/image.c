/* rdb/format.h has the layout of a snapshot. */
#include "persistence/image.h"

#include "base/crc64.h"
#include "commands/reply.h"
#include "rdb/dump.h"
#include "rdb/format.h"
#include "types/field_deadlines.h"
#include "types/members.h"
#include "types/string_value.h"

enum {
    FIELDS_AND_SIZES_SINCE = 7,
    ITEMS_PER_COMMAND = 64
};

/* Returns whether it did. */
static bool put_key(const Context *ctx, const Db *db, const TableEntry *entry, Buffer *out) {
    const int64_t deadline_ms = db_peek_deadline(ctx, db, sds_bytes(entry->key));
    if (!ctx->profile->saves_dead_keys &&
        deadline_has_passed(deadline_ms, clock_unix_ms(&ctx->clock))) {
        return false;
    }
    if (deadline_ms != NO_DEADLINE) {
        dump_le(out, 1, RDB_DEADLINE);
        dump_le(out, 8, (uint64_t)deadline_ms);
    }
    dump_le(out, 1, dump_type(ctx->profile, entry->value.object));
    dump_string(ctx, out, sds_bytes(entry->key));
    dump_value(ctx, out, entry->value.object);
    return true;
}

static void put_field(const Context *ctx, const char *name, Bytes text, Buffer *out) {
    dump_le(out, 1, RDB_FIELD);
    dump_string(ctx, out, bytes_of(name));
    dump_string(ctx, out, text);
}

static bool is_valkeys(const Profile *profile) {
    return profile->rdb_version >= DUMP_VERSION_VALKEY;
}

static void put_fields(const Context *ctx, bool starts_aof, Buffer *out) {
    Digits digits;
    put_field(ctx, is_valkeys(ctx->profile) ? "valkey-ver" : "redis-ver",
              bytes_of(ctx->profile->release), out);
    put_field(ctx, "redis-bits", bytes_of("64"), out);
    put_field(ctx, "ctime", integer_text(clock_unix_ms(&ctx->clock) / 1000, &digits), out);
    put_field(ctx, "used-mem", integer_text((int64_t)context_used_memory(ctx), &digits), out);
    put_field(ctx, ctx->profile->multi_part_aof ? "aof-base" : "aof-preamble",
              bytes_of(starts_aof ? "1" : "0"), out);
}

static size_t put_rdb(const Engine *engine, bool starts_aof, Buffer *out) {
    size_t keys = 0;
    buffer_format(out, is_valkeys(engine->ctx.profile) ? "VALKEY%03zu" : "REDIS%04zu",
                  engine->ctx.profile->rdb_version);
    if (engine->ctx.profile->rdb_version >= FIELDS_AND_SIZES_SINCE) {
        put_fields(&engine->ctx, starts_aof, out);
    }
    for (const Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        if (table_count(&db->keys) > 0) {
            dump_le(out, 1, RDB_SELECT);
            dump_length(out, db->number);
        }
        if (table_count(&db->keys) > 0 &&
            engine->ctx.profile->rdb_version >= FIELDS_AND_SIZES_SINCE) {
            dump_le(out, 1, RDB_TABLE_SIZES); /* so that loading never rehashes */
            dump_length(out, table_count(&db->keys));
            dump_length(out, table_count(&db->expires));
        }
        for (TableWalk walk = {.table = &db->keys}; table_walk_next(&walk) != NULL;) {
            keys += put_key(&engine->ctx, db, walk.entry, out) ? 1 : 0;
        }
    }
    dump_le(out, 1, RDB_END);
    dump_le(out, 8, crc64(buffer_bytes(out)));
    return keys;
}

size_t image_as_rdb(const Engine *engine, Buffer *out) {
    return put_rdb(engine, false, out);
}

static void put_collection(Bytes key, const Object *value, Buffer *out) {
    static const char *const ADDERS[] = {
        [TYPE_HASH] = "HMSET", [TYPE_SET] = "SADD", [TYPE_ZSET] = "ZADD", [TYPE_LIST] = "RPUSH"};
    const size_t stride = value->type == TYPE_HASH || value->type == TYPE_ZSET ? 2 : 1;
    const size_t count = object_count(value);
    size_t done = 0;
    for (Members each = {.object = value}; members_next(&each); done++) {
        Digits digits;
        if (done % ITEMS_PER_COMMAND == 0) {
            reply_array(out, 2 + stride * (count - done < ITEMS_PER_COMMAND ? count - done
                                                                            : ITEMS_PER_COMMAND));
            reply_bulk(out, bytes_of(ADDERS[value->type]));
            reply_bulk(out, key);
        }
        if (value->type == TYPE_ZSET) {
            reply_bulk(out, score_text_in_full(each.score, &digits));
        }
        reply_bulk(out, each.name);
        if (value->type == TYPE_HASH) {
            reply_bulk(out, each.value);
        }
    }
}

/* A field at a time, each with its own deadline. */
static void put_timed_hash(const Profile *profile, Bytes key, const Object *hash, Buffer *out) {
    const Bytes fields = bytes_of("FIELDS");
    const Bytes one = bytes_of("1");
    for (Elements each = {.object = hash}; elements_next(&each);) {
        Digits digits;
        const Bytes time = integer_text(each.deadline_ms, &digits);
        if (each.deadline_ms != NO_DEADLINE && is_valkeys(profile)) {
            reply_words(out,
                        (const Bytes[]){bytes_of("HSETEX"), key, bytes_of("PXAT"), time, fields,
                                        one, each.name, each.value},
                        8);
            continue;
        }
        reply_words(out, (const Bytes[]){bytes_of("HMSET"), key, each.name, each.value}, 4);
        if (each.deadline_ms != NO_DEADLINE) {
            reply_words(
                out, (const Bytes[]){bytes_of("HPEXPIREAT"), key, time, fields, one, each.name}, 6);
        }
    }
}

static void image_as_commands(const Engine *engine, Buffer *out) {
    Digits digits;
    for (const Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        if (table_count(&db->keys) > 0) {
            reply_words(
                out,
                (const Bytes[]){bytes_of("SELECT"), integer_text((int64_t)db->number, &digits)}, 2);
        }
        for (TableWalk walk = {.table = &db->keys}; table_walk_next(&walk) != NULL;) {
            const Bytes key = sds_bytes(walk.entry->key);
            const Object *const value = walk.entry->value.object;
            const int64_t deadline_ms = db_peek_deadline(&engine->ctx, db, key);
            if (value->type == TYPE_STRING) {
                reply_words(out, (const Bytes[]){bytes_of("SET"), key, string_text(value, &digits)},
                            3);
            } else if (hash_first_deadline(value) != NO_DEADLINE) {
                put_timed_hash(engine->ctx.profile, key, value, out);
            } else {
                put_collection(key, value, out);
            }
            if (deadline_ms != NO_DEADLINE) {
                reply_words(
                    out,
                    (const Bytes[]){bytes_of("PEXPIREAT"), key, integer_text(deadline_ms, &digits)},
                    3);
            }
        }
    }
}

void image_as_aof(const Engine *engine, Buffer *out) {
    if (engine->ctx.settings.of[SETTING_RDB_PREAMBLE] != 0) {
        put_rdb(engine, true, out);
    } else {
        image_as_commands(engine, out);
    }
}
