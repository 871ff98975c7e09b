/* An RDB file is "REDIS" and a version, then records, each led by a value's type or by one of a few
 * codes, then a checksum. */
#include "persistence/image.h"

#include "base/crc64.h"
#include "base/resp.h"
#include "commands/call.h"
#include "types/dump_read.h"
#include "types/members.h"
#include "types/string_value.h"

enum {
    HEADER_BYTES = 9,
    CODE_DEADLINE = 0xfc,
    CODE_SELECT = 0xfe,
    CODE_END = 0xff,
    ITEMS_PER_COMMAND = 64
};

static void put_key(const Context *ctx, const Db *db, const DictEntry *entry, Buffer *out) {
    const int64_t deadline_ms = db_peek_deadline(ctx, db, sds_bytes(entry->key));
    if (deadline_ms != NO_DEADLINE) {
        dump_le(out, 1, CODE_DEADLINE);
        dump_le(out, 8, (uint64_t)deadline_ms);
    }
    dump_le(out, 1, dump_type(ctx->profile, entry->value.object));
    dump_string(out, sds_bytes(entry->key));
    dump_value(ctx->profile, out, entry->value.object);
}

void image_as_rdb(const Engine *engine, Buffer *out) {
    buffer_format(out, "REDIS%04zu", engine->ctx.profile->rdb_version);
    for (const Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        if (dict_count(&db->keys) > 0) {
            dump_le(out, 1, CODE_SELECT);
            dump_length(out, db->number);
        }
        for (DictWalk walk = {.dict = &db->keys}; dict_walk_next(&walk) != NULL;) {
            put_key(&engine->ctx, db, walk.entry, out);
        }
    }
    dump_le(out, 1, CODE_END);
    dump_le(out, 8, crc64(buffer_bytes(out)));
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

void image_as_commands(const Engine *engine, Buffer *out) {
    Digits digits;
    for (const Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        if (dict_count(&db->keys) > 0) {
            reply_words(
                out,
                (const Bytes[]){bytes_of("SELECT"), integer_text((int64_t)db->number, &digits)}, 2);
        }
        for (DictWalk walk = {.dict = &db->keys}; dict_walk_next(&walk) != NULL;) {
            const Bytes key = sds_bytes(walk.entry->key);
            const Object *const value = walk.entry->value.object;
            const int64_t deadline_ms = db_peek_deadline(&engine->ctx, db, key);
            if (value->type == TYPE_STRING) {
                reply_words(out, (const Bytes[]){bytes_of("SET"), key, string_text(value, &digits)},
                            3);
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

static void load_key(Engine *engine, Db *db, Reader *in, uint64_t code, bool keep_dead) {
    Context *const ctx = &engine->ctx;
    int64_t deadline_ms = NO_DEADLINE;
    if (code == CODE_DEADLINE) {
        deadline_ms = (int64_t)reader_le(in, 8);
        code = reader_le(in, 1);
    }
    Buffer name = {.pool = &engine->persistence.memory};
    const Bytes key = dumped_read_string(in, &name);
    Dumped dumped;
    if (dumped_read(ctx->profile, in, code, name.pool, &dumped) &&
        (keep_dead || !deadline_has_passed(deadline_ms, clock_unix_ms(&ctx->clock)))) {
        Verdict verdict;
        Object *const value = dumped_start(ctx, &dumped, &verdict);
        db_add(ctx, db, key, value);
        dumped_fill(ctx, &dumped, value, verdict);
        if (deadline_ms != NO_DEADLINE) {
            db_set_deadline(ctx, db, key, deadline_ms);
        }
    }
    clock_spend(&ctx->clock, COST_KEY_SAVED, 1);
    ctx->key = bytes_of("");
    dumped_release(&dumped);
    buffer_release(&name);
}

/* Returns what follows the snapshot. */
static Bytes load_rdb(Engine *engine, Bytes file, bool keep_dead) {
    Reader in = {.rest = bytes_slice(file, HEADER_BYTES, file.length)};
    Db *db = engine->dbs;
    for (uint64_t code = reader_le(&in, 1); code != CODE_END && !in.failed;
         code = reader_le(&in, 1)) {
        if (code == CODE_SELECT) {
            db = &engine->dbs[reader_le(&in, 1)];
        } else {
            load_key(engine, db, &in, code, keep_dead);
        }
    }
    reader_take(&in, 8);
    return in.rest;
}

/* The commands come from a client of the server's own, for whom time stands still at 1970. */
static void replay(Engine *engine, Bytes rest) {
    Pool *const pool = &engine->persistence.memory;
    Session session = {.db = 0};
    Buffer reply = {.pool = pool};
    while (rest.length > 0) {
        const size_t argc = resp_take_number(&rest);
        Bytes *const argv = pool_alloc(pool, argc * sizeof *argv);
        for (size_t i = 0; i < argc; i++) {
            argv[i] = resp_take_string(&rest);
        }
        Call call = call_new(engine, &session, argv, argc, &reply);
        call.now_ms = 0;
        reply.length = 0;
        if (call.command->family != FAMILY_TRANSACTION) { /* each group was written whole */
            call.command->handler(&call);
        }
        clock_spend(&engine->ctx.clock, COST_COMMAND, 1);
        engine->ctx.key = bytes_of("");
        pool_free(pool, argv, argc * sizeof *argv);
    }
    buffer_release(&reply);
}

void image_load(Engine *engine, Bytes file, bool keep_dead) {
    replay(engine,
           file.length > 0 && file.data[0] == 'R' ? load_rdb(engine, file, keep_dead) : file);
}
