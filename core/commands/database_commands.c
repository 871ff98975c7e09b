/* The sixteen databases, and the commands that move a key between names or between them. Moving
 * copies nothing: the value's pointer goes into another dict entry. */
#include "commands/call.h"
#include "persistence/persistence.h"
#include "structures/table.h"

void command_select(Call *call) {
    Db *db = NULL;
    if (call_database(call, call->argv[1], &db)) {
        call->session->db = db->number;
        reply_status(call->reply, "OK");
    }
}

/* A counter is read, and no deadline is: dead keys count until they are freed. */
void command_dbsize(Call *call) {
    reply_count(call->reply, table_count(&call->db->keys));
}

/* Returns whether it did. */
static bool flush(Call *call, Db *first, size_t count) {
    const bool is_async = call->argc == 2 && bytes_is(call->argv[1], "ASYNC");
    if (call->argc > 2 || (call->argc == 2 && !is_async && !bytes_is(call->argv[1], "SYNC"))) {
        return call_fail_syntax(call);
    }
    const bool in_background =
        is_async || (call->argc == 1 && call->ctx->settings.of[SETTING_LAZY_FLUSH] != 0);
    for (Db *db = first; db < first + count; db++) {
        interest_touch_all(call->ctx, &call->engine->sessions.interests, db->number, db);
        call->engine->changes += (int64_t)table_count(&db->keys);
        call->changes += (int64_t)table_count(&db->keys);
        if (in_background) {
            lazy_free_db(call->ctx, &call->engine->ledger.lazy, db);
        } else {
            db_clear(call->ctx, db);
        }
    }
    call->must_be_logged = count == DB_COUNT || call->ctx->profile->groups_any_writes;
    reply_status(call->reply, "OK");
    return true;
}

/* An old snapshot would bring every key back after a crash, so it is replaced at once. */
void command_flush(Call *call) {
    Engine *const engine = call->engine;
    if (!flush(call, engine->dbs, DB_COUNT)) {
        return;
    }
    if (engine->ledger.child.job == JOB_SNAPSHOT) {
        child_end(call->ctx, &engine->ledger.child);
    }
    const bool is_change = call->ctx->profile->flush_is_a_change;
    call->changes += is_change ? 1 : 0;
    if (call->ctx->settings.of[SETTING_SAVE] > 0) {
        const int64_t saved_changes = engine->persistence.saved_changes;
        persistence_save(engine);
        if (is_change) {
            engine->persistence.saved_changes = saved_changes;
        } else {
            call->changes = 0;
        }
        engine->persistence.disk.files[FILE_RDB].writes++; /* it holds this very command */
        disk_sync(&engine->persistence.disk.files[FILE_RDB]);
    }
}

void command_flushdb(Call *call) {
    flush(call, call->db, 1);
}

static bool read_swapped(Call *call, size_t at, int64_t *number) {
    return (integer_parse(call->argv[at], number) && *number >= INT32_MIN &&
            *number <= INT32_MAX) ||
           reply_error(call->reply, "ERR invalid %s DB index", at == 1 ? "first" : "second");
}

/* Clients stay where they are, and find the other database's keys there. Redis: dbSwapDatabases. */
void command_swapdb(Call *call) {
    int64_t numbers[2];
    Db *a = NULL;
    Db *b = NULL;
    if (!read_swapped(call, 1, &numbers[0]) || !read_swapped(call, 2, &numbers[1]) ||
        !call_database(call, call->argv[1], &a) || !call_database(call, call->argv[2], &b)) {
        return;
    }
    reply_status(call->reply, "OK");
    call->changes++;
    if (a == b) {
        return;
    }
    const Db first = *a;
    *a = *b;
    *b = first;
    b->number = a->number;
    a->number = first.number;
    EMIT(call->ctx->events, swap, .db = a->number, .other = b->number);
    const Db *const both[] = {a, b};
    for (size_t i = 0; i < 4; i++) {
        interest_touch_all(call->ctx, &call->engine->sessions.interests, both[i / 2]->number,
                           both[i % 2]);
    }
    call->engine->changes++;
}

/* The destination must be free. The deadline goes with the value. */
static void carry(Call *from, Call *to, Bytes new_name) {
    Context *const ctx = from->ctx;
    const Bytes name = from->argv[1];
    const int64_t deadline_ms = db_deadline(ctx, from->db, name);
    Object *const value = db_take(ctx, from->db, name);
    const uint32_t access = value->access;
    call_add(to, new_name, value);
    value->access = ctx->profile->stamps_on_adding ? value->access : access;
    if (deadline_ms != NO_DEADLINE) {
        db_set_deadline(ctx, to->db, new_name, deadline_ms);
    }
    const bool is_move = from->db != to->db;
    call_changed_as(
        from, name, 1,
        (Notice){.kind = NOTICE_GENERIC, .name = is_move ? "move_from" : "rename_from"});
    call_changed_as(to, new_name, 0,
                    (Notice){.kind = NOTICE_GENERIC, .name = is_move ? "move_to" : "rename_to"});
}

void command_move(Call *call) {
    Call there = *call;
    if (!call_database(call, call->argv[2], &there.db) ||
        !(there.db != call->db ||
          reply_error(call->reply, "ERR source and destination objects are the same"))) {
        return;
    }
    const bool moves =
        call_lookup(call, call->argv[1]) != NULL && call_lookup(&there, call->argv[1]) == NULL;
    if (moves) {
        carry(call, &there, call->argv[1]);
    }
    reply_integer(call->reply, moves);
}

static void rename_key(Call *call, bool only_if_free) {
    const Bytes to = call->argv[2];
    if (bytes_equal(call->argv[1], to) && !call_has(call, FEATURE_RENAME_TO_ITSELF)) {
        reply_error(call->reply, "ERR source and destination objects are the same");
        return;
    }
    if (call_lookup(call, call->argv[1]) == NULL) {
        reply_error(call->reply, "ERR no such key");
        return;
    }
    const bool moves = !bytes_equal(call->argv[1], to) &&
                       (call_lookup(call, to) == NULL || (!only_if_free && call_delete(call, to)));
    if (moves) {
        carry(call, call, to);
    }
    if (only_if_free) {
        reply_integer(call->reply, moves);
    } else {
        reply_status(call->reply, "OK");
    }
}

void command_rename(Call *call) {
    rename_key(call, false);
}

void command_renamenx(Call *call) {
    rename_key(call, true);
}

void command_randomkey(Call *call) {
    while (table_count(&call->db->keys) > 0) {
        const Bytes key = sds_bytes(table_fair_random(call->ctx, &call->db->keys)->key);
        if (!call_expire_if_dead(call, key)) {
            reply_bulk(call->reply, key);
            return;
        }
    }
    reply_nil(call->reply);
}
