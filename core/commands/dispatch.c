/* The checks before a command, and the books after it. */
#include "commands/dispatch.h"

#include "clients/blocking.h"
#include "commands/monitor.h"
#include "commands/recognition.h"
#include "memory_limit.h"
#include "persistence/propagate.h"

#include <stdio.h>
#include <string.h>

/* Redis: slowlogPushEntryIfNeeded. */
static void log_if_slow(const Call *call, int64_t spent_us) {
    Slowlog *const log = &call->engine->slowlog;
    const int64_t limit_us = call->ctx->settings.of[SETTING_SLOWLOG_MICROS];
    if (limit_us >= 0 && spent_us >= limit_us && call->command->handler != command_exec) {
        slowlog_add(log, call->session, call->argv, call->argc, call->now_ms, spent_us);
        slowlog_trim(log, context_limit(call->ctx, SETTING_SLOWLOG_LENGTH));
        EMIT(call->ctx->events, slowlog_add, .command = bytes_of(call->command->name),
             .spent_us = spent_us, .limit_us = limit_us);
    }
}

/* Returns whether the reply from `start` on is an error. */
static bool count_if_error(const Call *call, size_t start) {
    if (call->reply->length == start || call->reply->data[start] != '-') {
        return false;
    }
    Stats *const stats = &call->engine->ledger.stats;
    const char *const text = call->reply->data + start + 1;
    const Bytes code = {text, strcspn(text, " \r")};
    ErrorCount *each = stats->by_code;
    while (each->count > 0 && !bytes_is(code, each->code) &&
           each + 1 < stats->by_code + ERROR_CODES_MAX) {
        each++;
    }
    (void)snprintf(each->code, sizeof each->code, "%.*s", QUOTED(code));
    each->count++;
    stats->errors++;
    return true;
}

void dispatch_run(Call *call) {
    Context *const ctx = call->ctx;
    const int64_t busy_ns = ctx->clock.busy_ns;
    const size_t reply_start = call->reply->length;
    db_select(ctx, call->db);
    ctx->newest = NULL;
    call->session->latest_command = call->command->name;
    aof_begin_group(&call->engine->ledger.aof);
    call->command->handler(call);
    db_turn_away(ctx); /* it pointed into argv */
    clock_spend(&ctx->clock, COST_COMMAND, 1);
    Usage *const usage = &call->engine->usage[command_index(call->command)];
    usage->failed += count_if_error(call, reply_start) ? 1 : 0;
    if (call->ready_key == NULL) {
        usage->calls++;
        call->session->commands++;
        usage->busy_ns += ctx->clock.busy_ns - busy_ns;
        call->engine->ledger.stats.commands++;
    }
    monitor_feed(call);
    log_if_slow(call, (ctx->clock.busy_ns - busy_ns) / NS_PER_US);
    if (call->changes > 0 || call->must_be_logged) {
        call->engine->persistence.changes += call->changes;
        call->engine->persistence.writes++;
        if (call->engine->ledger.aof.is_on && !call->is_logged) {
            propagate(call,
                      bytes_slice(buffer_bytes(call->reply), reply_start, call->reply->length));
        }
    }
    aof_end_group(&call->engine->ledger.aof, ctx->profile, propagate_wrapping(call));
}

/* These steer a transaction, and so are never part of one. */
static bool skips_the_queue(const Command *command) {
    return (command->family == FAMILY_TRANSACTION && command->handler != command_unwatch) ||
           command->handler == command_quit || command->handler == command_reset;
}

static bool may_add(const Call *call) {
    const Command *const command = call->command;
    return command->effect == EFFECT_ADDS ||
           (call->ctx->profile->subscribing_adds &&
            (command->handler == command_subscribe || command->handler == command_psubscribe));
}

/* A command that joins a doomed transaction will never run, so it needs no memory. */
static bool joins_in_vain(const Call *call) {
    const Transaction *const transaction = &call->session->transaction;
    return transaction->is_spoiled ||
           (call->ctx->profile->queue_heeds_watches && watches_see_change(transaction->watches));
}

/* Redis: queueMultiCommand. */
static void enqueue(Call *call) {
    Transaction *const transaction = &call->session->transaction;
    SavedCommand *const saved =
        saved_command_new(&call->engine->sessions.memory, call->argv, call->argc);
    *(transaction->last == NULL ? &transaction->first : &transaction->last->next) = saved;
    transaction->last = saved;
    transaction->count++;
    transaction->may_add |= may_add(call) && !joins_in_vain(call);
    EMIT(call->ctx->events, multi_queue, .client = buffer_bytes(&call->session->address),
         .command = bytes_of(call->command->name), .position = transaction->count);
    reply_status(call->reply, "QUEUED");
}

/* EXEC answers for its whole queue. Some versions reckon that queueing takes memory too, whatever
 * the command. */
static bool needs_memory(const Call *call) {
    const Profile *const profile = call->ctx->profile;
    const Transaction *const transaction = &call->session->transaction;
    if (call->command->handler == command_exec) {
        const bool is_doomed = transaction->is_spoiled || watches_see_change(transaction->watches);
        return transaction->may_add && !(is_doomed && profile->drops_doomed_queue);
    }
    const bool is_way_out = call->command->handler == command_discard ||
                            call->command->handler == command_reset ||
                            call->command->handler == command_quit;
    return may_add(call) || (transaction->is_open && !is_way_out && !profile->queues_when_full);
}

static bool suits_a_listener(Call *call) {
    const Command *const command = call->command;
    if (session_only_listens(call->session) && strstr(command->name, "SUBSCRIBE") == NULL &&
        command->handler != command_ping && command->handler != command_quit &&
        command->handler != command_reset) {
        return reply_error(call->reply,
                           "ERR Can't execute '%s': only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING "
                           "/ QUIT / RESET are allowed in this context",
                           command_spelling(command->name).text);
    }
    /* To Redis, a monitor is a kind of replica. */
    return !subscriber_monitors(&call->session->subscriber) ||
           !call->ctx->profile->fences_monitors ||
           (command->family >= FAMILY_TRANSACTION && command->handler != command_publish) ||
           reply_error(call->reply, "ERR Replica can't interact with the keyspace");
}

static bool suits_a_transaction(Call *call) {
    const Profile *const profile = call->ctx->profile;
    const Command *const command = call->command;
    const bool nests = command->handler == command_multi || command->handler == command_watch;
    if (!call->session->transaction.is_open ||
        !(nests ? profile->refuses_nesting
                : command->handler == command_save && !profile->saves_inside_multi)) {
        return true;
    }
    return profile->refuses_nesting
               ? reply_error(call->reply, "ERR Command '%s' not allowed inside a transaction",
                             command_spelling(command->name).text)
               : reply_error(call->reply, "ERR Command not allowed inside a transaction");
}

/* Replies with the error if the command may not run. */
static bool admit(Call *call) {
    if (!command_is_known(call) || !command_has_its_arguments(call) || !suits_a_listener(call) ||
        !suits_a_transaction(call)) {
        return false;
    }
    return memory_limit_enforce(call->engine, EVICT_FOR_COMMAND) || !needs_memory(call) ||
           reply_error(call->reply, "OOM command not allowed when used memory > 'maxmemory'.");
}

/* A refusal dooms the transaction that it was meant for. The error starts at `start`. */
static void spoil_transaction(Call *call, size_t start) {
    Buffer *const reply = call->reply;
    call->session->transaction.is_spoiled = call->session->transaction.is_open;
    if (call->command != NULL && call->command->handler == command_exec) {
        const size_t code = reply->data[start + 1] == 'E' ? strlen("ERR ") : 0;
        reply->length -= code;
        memmove(reply->data + start + 1, reply->data + start + 1 + code, reply->length - start - 1);
        buffer_insert(reply, start + 1, bytes_of("EXECABORT Transaction discarded because of: "));
        session_end_transaction(&call->engine->sessions, call->session);
    }
}

static void serve_waiters(Engine *engine, const Interest *interest) {
    Context *const ctx = &engine->ctx;
    const Bytes key = sds_bytes(interest->key);
    for (const Waiter *waiter = interest->first; waiter != NULL;) {
        const Object *const value = expire_lookup(ctx, &engine->ledger, &engine->dbs[interest->db],
                                                  key, clock_unix_ms(&ctx->clock));
        if (value == NULL) {
            return;
        }
        Session *const session = waiter->session;
        waiter = waiter->behind;
        if (value->type == session->wait.type) {
            SavedCommand *const command = blocking_wake(ctx, &engine->sessions, session, key);
            Call call =
                call_new(engine, session, command->argv, command->argc, &session->late_reply);
            call.ready_key = &key;
            dispatch_run(&call);
            saved_command_free(&engine->sessions.memory, command);
        }
    }
}

/* Serving a BLMOVE can make another key ready, which joins the end of the list. Redis:
 * handleClientsBlockedOnKeys. */
static void serve_ready_keys(Engine *engine) {
    Interests *const interests = &engine->sessions.interests;
    for (; interests->first_ready != NULL; interest_pass_ready(interests)) {
        serve_waiters(engine, interests->first_ready);
    }
}

void dispatch(Call *call) {
    const size_t start = call->reply->length;
    if (!admit(call)) {
        spoil_transaction(call, start);
        count_if_error(call, start);
        if (call->command != NULL) {
            call->engine->usage[command_index(call->command)].rejected++;
        }
        clock_spend(&call->ctx->clock, COST_COMMAND, 1);
    } else if (call->session->transaction.is_open && !skips_the_queue(call->command)) {
        enqueue(call);
    } else {
        dispatch_run(call);
        serve_ready_keys(call->engine);
    }
    db_turn_away(call->ctx);
}
