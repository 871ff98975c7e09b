/* MULTI, EXEC and WATCH. A transaction is only a queue: its commands run later, back to back, and
 * since there is one thread nothing can come between them. Nothing is ever rolled back. */
#include "commands/call.h"
#include "commands/dispatch.h"

void command_multi(Call *call) {
    if (!call->session->transaction.is_open ||
        reply_error(call->reply, "ERR MULTI calls can not be nested")) {
        call->session->transaction.is_open = true;
        reply_status(call->reply, "OK");
    }
}

void command_discard(Call *call) {
    if (call->session->transaction.is_open ||
        reply_error(call->reply, "ERR DISCARD without MULTI")) {
        session_end_transaction(&call->engine->sessions, call->session);
        reply_status(call->reply, "OK");
    }
}

/* Redis: watchForKey. */
void command_watch(Call *call) {
    Session *const session = call->session;
    if (session->transaction.is_open) {
        reply_error(call->reply, "ERR WATCH inside MULTI is not allowed");
        return;
    }
    for (size_t i = 1; i < call->argc; i++) {
        interest_watch(call->ctx, &call->engine->sessions.interests, &session->transaction.watches,
                       call->db, call->argv[i]);
        EMIT(call->ctx->events, watch_add, .client = buffer_bytes(&session->address),
             .key = call->argv[i]);
    }
    reply_status(call->reply, "OK");
}

void command_unwatch(Call *call) {
    interest_unwatch(&call->engine->sessions.interests, &call->session->transaction.watches);
    reply_status(call->reply, "OK");
}

/* Redis: execCommand. */
static void run_queue(Call *call) {
    Transaction *const transaction = &call->session->transaction;
    interest_unwatch(&call->engine->sessions.interests, &transaction->watches);
    reply_array(call->reply, transaction->count);
    for (const SavedCommand *each = transaction->first; each != NULL; each = each->next) {
        Call inner = call_new(call->engine, call->session, each->argv, each->argc, call->reply);
        inner.now_ms = call->now_ms;
        transaction->started++;
        EMIT(call->ctx->events, multi_run, .client = buffer_bytes(&call->session->address),
             .command = bytes_of(inner.command->name), .position = transaction->started,
             .count = transaction->count, .words = each);
        dispatch_run(&inner);
    }
}

/* Redis: execCommand. */
void command_exec(Call *call) {
    const Transaction *const transaction = &call->session->transaction;
    if (!transaction->is_open) {
        reply_error(call->reply, "ERR EXEC without MULTI");
        return;
    }
    const KeyWatch *spoiled = transaction->is_spoiled ? NULL : transaction->watches;
    while (spoiled != NULL && !watch_is_spoiled(spoiled, call->now_ms)) {
        spoiled = spoiled->next;
    }
    if (transaction->is_spoiled || spoiled != NULL) {
        EMIT(call->ctx->events, multi_abort, .client = buffer_bytes(&call->session->address),
             .watched = spoiled != NULL,
             .key = spoiled == NULL ? bytes_of("") : sds_bytes(spoiled->interest->key),
             .count = transaction->count);
    }
    if (transaction->is_spoiled) {
        reply_error(call->reply, "EXECABORT Transaction discarded because of previous errors.");
    } else if (spoiled != NULL) {
        reply_nil_array(call->reply);
    } else {
        run_queue(call);
    }
    session_end_transaction(&call->engine->sessions, call->session);
}
