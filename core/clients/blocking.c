/* The queues of waiters, the ready list and the timeouts. */
#include "clients/blocking.h"

/* Deadlines are kept in order, and most clients use the same timeout, so this starts at the back.
 */
static void add_deadline(Sessions *all, Session *session) {
    Session *sooner = all->latest;
    while (sooner != NULL && sooner->wait.deadline_ms > session->wait.deadline_ms) {
        sooner = sooner->wait.sooner;
    }
    Session **const link = sooner == NULL ? &all->soonest : &sooner->wait.later;
    session->wait.sooner = sooner;
    session->wait.later = *link;
    *(*link == NULL ? &all->latest : &(*link)->wait.sooner) = session;
    *link = session;
}

void blocking_wait(Call *call, const Bytes *keys, size_t count, ValueType type,
                   int64_t deadline_ms) {
    Sessions *const all = &call->engine->sessions;
    Session *const session = call->session;
    session->wait = (Wait){.command = saved_command_new(&all->quiet.memory, call->argv, call->argc),
                           .type = type,
                           .deadline_ms = deadline_ms};
    for (size_t i = count; i-- > 0;) {
        Interest *const interest = interest_in(call->engine, session->db, keys[i]);
        if (interest->last != NULL && interest->last->session == session) {
            continue; /* it named this key twice */
        }
        Waiter *const waiter = pool_alloc(&all->quiet.memory, sizeof *waiter);
        *waiter = (Waiter){interest->last, NULL, session->wait.waiters, session, interest};
        *(interest->last == NULL ? &interest->first : &interest->last->behind) = waiter;
        interest->last = session->wait.waiters = waiter;
        interest->waiting++;
    }
    if (deadline_ms != NO_DEADLINE) {
        add_deadline(all, session);
    }
    all->waiting++;
    EMIT(call->ctx->events, block_wait, buffer_bytes(&session->address), keys[0], count,
         interest_in(call->engine, session->db, keys[0])->waiting,
         deadline_ms == NO_DEADLINE ? 0 : deadline_ms - call->now_ms);
}

/* Takes the client out of all its queues. Returns its command, for the caller to free. */
static SavedCommand *leave_queues(Engine *engine, Session *session) {
    Sessions *const all = &engine->sessions;
    const Wait wait = session->wait;
    for (Waiter *waiter = wait.waiters, *next = NULL; waiter != NULL; waiter = next) {
        Interest *const interest = waiter->interest;
        *(waiter->ahead == NULL ? &interest->first : &waiter->ahead->behind) = waiter->behind;
        *(waiter->behind == NULL ? &interest->last : &waiter->behind->ahead) = waiter->ahead;
        interest->waiting--;
        interest_release(engine, interest);
        next = waiter->next_key;
        pool_free(&all->quiet.memory, waiter, sizeof *waiter);
    }
    if (wait.deadline_ms != NO_DEADLINE) {
        *(wait.sooner == NULL ? &all->soonest : &wait.sooner->wait.later) = wait.later;
        *(wait.later == NULL ? &all->latest : &wait.later->wait.sooner) = wait.sooner;
    }
    all->waiting--;
    session->wait = (Wait){0};
    return wait.command;
}

static SavedCommand *wake(Engine *engine, Session *session, WakeReason reason, Bytes key) {
    Sessions *const all = &engine->sessions;
    EMIT(engine->ctx.events, block_wake, buffer_bytes(&session->address), key, reason,
         reason == WAKE_TIMEOUT ? clock_unix_ms(&engine->ctx.clock) - session->wait.deadline_ms : 0,
         session);
    session->next_answered = NULL;
    *(all->last_answered == NULL ? &all->first_answered : &all->last_answered->next_answered) =
        session;
    all->last_answered = session;
    return leave_queues(engine, session);
}

static void give_up(Engine *engine, Session *session, WakeReason reason, bool with_error) {
    saved_command_free(&engine->sessions.quiet.memory, wake(engine, session, reason, bytes_of("")));
    if (with_error) {
        reply_error(&session->late_reply, "UNBLOCKED client unblocked via CLIENT UNBLOCK");
    } else {
        reply_nil_array(&session->late_reply);
    }
}

void blocking_interrupt(Engine *engine, Session *session, bool with_error) {
    give_up(engine, session, WAKE_UNBLOCKED, with_error);
}

void blocking_time_out(Engine *engine) {
    const Sessions *const all = &engine->sessions;
    while (all->soonest != NULL &&
           deadline_has_passed(all->soonest->wait.deadline_ms, clock_unix_ms(&engine->ctx.clock))) {
        give_up(engine, all->soonest, WAKE_TIMEOUT, false);
    }
}

static void serve_key(Engine *engine, const Interest *interest) {
    const Bytes key = sds_bytes(interest->key);
    for (const Waiter *waiter = interest->first; waiter != NULL;) {
        const Object *const value = db_lookup(&engine->ctx, &engine->dbs[interest->db], key,
                                              clock_unix_ms(&engine->ctx.clock));
        if (value == NULL) {
            return;
        }
        Session *const session = waiter->session;
        waiter = waiter->behind;
        if (value->type == session->wait.type) {
            SavedCommand *const command = wake(engine, session, WAKE_SERVED, key);
            Call call =
                call_new(engine, session, command->argv, command->argc, &session->late_reply);
            call.ready_key = &key;
            call_run(&call);
            saved_command_free(&engine->sessions.quiet.memory, command);
        }
    }
}

/* Serving a BLMOVE can make another key ready, which joins the end of the list. */
void blocking_serve_ready(Engine *engine) {
    Sessions *const all = &engine->sessions;
    while (all->first_ready != NULL) {
        Interest *const interest = all->first_ready;
        serve_key(engine, interest);
        all->first_ready = interest->next_ready;
        all->last_ready = all->first_ready == NULL ? NULL : all->last_ready;
        interest->is_ready = false;
        interest_release(engine, interest);
    }
}

void blocking_forget(Engine *engine, Session *session) {
    Sessions *const all = &engine->sessions;
    if (session_is_waiting(session)) {
        saved_command_free(&all->quiet.memory, leave_queues(engine, session));
    }
    all->last_answered = NULL;
    for (Session **link = &all->first_answered; *link != NULL;) {
        if (*link == session) {
            *link = session->next_answered;
        } else {
            all->last_answered = *link;
            link = &(*link)->next_answered;
        }
    }
}

Session *blocking_take_answered(Engine *engine) {
    Sessions *const all = &engine->sessions;
    Session *const session = all->first_answered;
    if (session != NULL) {
        all->first_answered = session->next_answered;
        all->last_answered = all->first_answered == NULL ? NULL : all->last_answered;
    }
    return session;
}
