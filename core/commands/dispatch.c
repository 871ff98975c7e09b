/* From a list of arguments to a handler, or to the error that says why not. */
#include "clients/blocking.h"
#include "persistence/propagate.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static void fail_in_group(Buffer *reply, const Bytes *argv, size_t argc) {
    char group[16] = {0};
    for (size_t i = 0; i < argv[0].length; i++) {
        group[i] = (char)(argc == 1 ? tolower(argv[0].data[i]) : toupper(argv[0].data[i]));
    }
    if (argc == 1) {
        reply_error(reply, "ERR wrong number of arguments for '%s' command", group);
    } else {
        reply_error(reply, "ERR unknown subcommand '%.*s'. Try %s HELP.", QUOTED_START(argv[1]),
                    group);
    }
}

static void fail_unknown(Buffer *reply, const Bytes *argv, size_t argc) {
    const NotSimulated missing = command_not_simulated(argv, argc);
    if (missing.words > 0) {
        const Bytes second = missing.words == 2 ? argv[1] : bytes_of("");
        reply_error(reply, "ERR '%.*s%s%.*s' is a Redis command, but keystep does not simulate %s",
                    QUOTED_START(argv[0]), missing.words == 2 ? " " : "", QUOTED_START(second),
                    missing.area);
        return;
    }
    if (command_is_group(argv[0])) {
        fail_in_group(reply, argv, argc);
        return;
    }
    char start[160] = ""; /* Redis quotes the first 128 bytes or so of the arguments */
    for (size_t i = 1, used = 0; i < argc && used < 128; i++, used = strlen(start)) {
        const size_t shown = argv[i].length < 128 - used ? argv[i].length : 128 - used;
        (void)snprintf(start + used, sizeof start - used, "'%.*s' ", (int)shown, argv[i].data);
    }
    reply_error(reply, "ERR unknown command '%.*s', with args beginning with: %s",
                QUOTED_START(argv[0]), start);
}

Call call_new(Engine *engine, Session *session, const Bytes *argv, size_t argc, Buffer *reply) {
    Context *const ctx = &engine->ctx;
    return (Call){command_look_up(&engine->commands, argv, argc),
                  argv,
                  argc,
                  ctx,
                  &engine->dbs[session->db],
                  reply,
                  clock_unix_ms(&ctx->clock),
                  engine,
                  session,
                  NULL};
}

void call_run(Call *call) {
    Context *const ctx = call->ctx;
    const int64_t busy_ns = ctx->clock.busy_ns;
    const int64_t changes = call->engine->changes;
    const size_t reply_start = call->reply->length;
    ctx->db = call->db->number;
    ctx->newest = NULL;
    call->session->latest_command = call->command->name;
    call->command->handler(call);
    ctx->key = bytes_of(""); /* it pointed into argv */
    clock_spend(&ctx->clock, COST_COMMAND, 1);
    if (call->ready_key == NULL) {
        Usage *const usage = &call->engine->usage[command_index(call->command)];
        usage->calls++;
        usage->busy_ns += ctx->clock.busy_ns - busy_ns;
        ctx->stats.commands++;
    }
    slowlog_consider(call, (ctx->clock.busy_ns - busy_ns) / NS_PER_US);
    if (call->engine->changes != changes && call->command->handler != command_exec) {
        call->engine->persistence.writes++;
        if (ctx->aof != NULL) {
            propagate(call,
                      bytes_slice(buffer_bytes(call->reply), reply_start, call->reply->length));
        }
    }
}

/* These steer a transaction, and so are never part of one. */
static bool skips_the_queue(const Command *command) {
    return (command->family == FAMILY_TRANSACTION && command->handler != command_unwatch) ||
           command->handler == command_quit || command->handler == command_reset;
}

static void enqueue(Call *call) {
    Transaction *const transaction = &call->session->transaction;
    SavedCommand *const saved =
        saved_command_new(&call->engine->sessions.quiet.memory, call->argv, call->argc);
    *(transaction->last == NULL ? &transaction->first : &transaction->last->next) = saved;
    transaction->last = saved;
    transaction->count++;
    EMIT(call->ctx->events, multi_queue, buffer_bytes(&call->session->address),
         bytes_of(call->command->name), transaction->count);
    reply_status(call->reply, "QUEUED");
}

/* Queueing takes memory too, whatever the command. */
static bool needs_memory(const Call *call) {
    const Transaction *const transaction = &call->session->transaction;
    if (call->command->handler != command_exec) {
        return call->command->effect == EFFECT_ADDS ||
               (transaction->is_open && !skips_the_queue(call->command));
    }
    for (const SavedCommand *each = transaction->first; each != NULL; each = each->next) {
        if (command_look_up(&call->engine->commands, each->argv, each->argc)->effect ==
            EFFECT_ADDS) {
            return true;
        }
    }
    return false;
}

/* Replies with the error if the command may not run. */
static bool admit(Call *call) {
    const Command *const command = call->command;
    if (command == NULL) {
        fail_unknown(call->reply, call->argv, call->argc);
        return false;
    }
    if (!command_takes(command, call->argc)) {
        return call_fail_arity(call);
    }
    return eviction_make_room(call->engine) || !needs_memory(call) ||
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
        session_end_transaction(call->engine, call->session);
    }
}

void engine_execute(Engine *engine, Session *session, const Bytes *argv, size_t argc,
                    Buffer *reply) {
    Context *const ctx = &engine->ctx;
    Call call = call_new(engine, session, argv, argc, reply);
    const size_t start = reply->length;
    session->active_ms = clock_ms(&ctx->clock);
    ctx->db = session->db;
    lazy_free_collect(ctx, &engine->lazy, ctx->clock.now_ns);
    if (!admit(&call)) {
        spoil_transaction(&call, start);
        clock_spend(&ctx->clock, COST_COMMAND, 1);
    } else if (session->transaction.is_open && !skips_the_queue(call.command)) {
        enqueue(&call);
    } else {
        call_run(&call);
        blocking_serve_ready(engine);
    }
    ctx->key = bytes_of("");
    ctx->stats.errors += reply->length > start && reply->data[start] == '-' ? 1 : 0;
}
