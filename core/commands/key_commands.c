/* Commands about keys of any type, and about the keyspace as a whole. */
#include "base/glob.h"
#include "commands/call.h"
#include "structures/dict_walk.h"
#include "types/memory_usage.h"

void command_del(Call *call) {
    size_t deleted = 0;
    for (size_t i = 1; i < call->argc; i++) {
        db_expire_if_dead(call->ctx, call->db, call->argv[i], call->now_ms);
        if (db_delete(call->ctx, call->db, call->argv[i])) {
            call_changed(call, call->argv[i]);
            deleted++;
        }
    }
    reply_count(call->reply, deleted);
}

void command_exists(Call *call) {
    size_t found = 0;
    for (size_t i = 1; i < call->argc; i++) {
        found += call_lookup(call, call->argv[i]) != NULL ? 1 : 0;
    }
    reply_count(call->reply, found);
}

void command_type(Call *call) {
    const Object *const value = call_lookup(call, call->argv[1]);
    reply_status(call->reply, value == NULL ? "none" : TYPE_NAMES[value->type]);
}

/* KEYS leaves dead keys out of its reply, but does not delete them. */
void command_keys(Call *call) {
    const size_t start = call->reply->length;
    size_t listed = 0;
    for (DictWalk walk = {.dict = &call->db->keys}; dict_walk_next(&walk) != NULL;) {
        const Bytes key = sds_bytes(walk.entry->key);
        clock_spend(&call->ctx->clock, COST_KEY_VISITED, 1);
        if (!glob_match(call->argv[1], key, GLOB_EXACT_CASE)) {
            continue;
        }
        const int64_t deadline_ms = db_deadline(call->ctx, call->db, key);
        if (deadline_has_passed(deadline_ms, call->now_ms)) {
            EMIT(call->ctx->events, expire_hide, key, call->now_ms - deadline_ms);
        } else {
            reply_bulk(call->reply, key);
            listed++;
        }
    }
    reply_array_at(call->reply, start, listed);
}

/* A counter is read, and no deadline is: dead keys count until they are freed. */
void command_dbsize(Call *call) {
    reply_count(call->reply, dict_count(&call->db->keys));
}

void command_flush(Call *call) {
    if (call->argc > 2 || (call->argc == 2 && !bytes_is(call->argv[1], "ASYNC") &&
                           !bytes_is(call->argv[1], "SYNC"))) {
        call_fail_syntax(call);
        return;
    }
    for (Db *db = call->engine->dbs; db < call->engine->dbs + DB_COUNT; db++) {
        const size_t keys = dict_count(&db->keys);
        db_clear(call->ctx, db);
        if (keys > 0) {
            EMIT(call->ctx->events, flush, keys);
        }
    }
    reply_status(call->reply, "OK");
}

void command_ping(Call *call) {
    if (call->argc > 2) {
        call_fail_arity(call);
    } else if (call->argc == 2) {
        reply_bulk(call->reply, call->argv[1]);
    } else {
        reply_status(call->reply, "PONG");
    }
}

void command_object_encoding(Call *call) {
    const Object *const value = call_lookup(call, call->argv[2]);
    if (value == NULL) {
        reply_nil(call->reply);
    } else {
        reply_bulk(call->reply, bytes_of(ENCODING_NAMES[value->encoding]));
    }
}

/* Goes straight to the key dict, so it sees a dead key too. */
void command_memory_usage(Call *call) {
    int64_t samples = 5;
    for (size_t i = 3; i < call->argc; i += 2) {
        const bool named = bytes_is(call->argv[i], "SAMPLES") && i + 1 < call->argc;
        if (!(named || call_fail_syntax(call)) ||
            !call_integer(call, call->argv[i + 1], &samples) ||
            !(samples >= 0 || call_fail_syntax(call))) {
            return;
        }
    }
    const DictEntry *const entry = dict_find(call->ctx, &call->db->keys, call->argv[2]);
    if (entry == NULL) {
        reply_nil(call->reply);
        return;
    }
    const size_t value_bytes =
        memory_usage(entry->value.object, samples == 0 ? ALL_SAMPLES : (size_t)samples);
    reply_count(call->reply, memory_usage_of_key(entry->key) + value_bytes);
}
