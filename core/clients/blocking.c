/* The queues of waiters, the ready list and the timeouts. */
#include "clients/blocking.h"

#include "commands/reply.h"

/* A leaf of the tree of deadlines. It leads to the last session that has this one. */
typedef struct {
    RadixNode leaf;
    Session *last;
} Timeout;

static Timeout *timeout_at_most(const Sessions *all, int64_t deadline_ms) {
    return (Timeout *)radix_at_most(&all->timeouts, (uint64_t)deadline_ms, &(uint64_t){0});
}

/* The waits are linked in order of deadline, and the tree finds a new one's place among them. */
static void add_deadline(Sessions *all, Session *session) {
    const int64_t deadline_ms = session->wait.deadline_ms;
    Timeout *timeout = timeout_at_most(all, deadline_ms);
    Session *const sooner = timeout == NULL ? NULL : timeout->last;
    if (sooner == NULL || sooner->wait.deadline_ms != deadline_ms) {
        timeout = pool_alloc(&all->memory, sizeof *timeout);
        radix_insert(&all->memory, &all->timeouts, &timeout->leaf, (uint64_t)deadline_ms,
                     &(uint64_t){0});
    }
    timeout->last = session;
    Session **const link = sooner == NULL ? &all->soonest : &sooner->wait.later;
    session->wait.sooner = sooner;
    session->wait.later = *link;
    if (*link != NULL) {
        (*link)->wait.sooner = session;
    }
    *link = session;
}

static void remove_deadline(Sessions *all, const Session *session) {
    const Wait *const wait = &session->wait;
    *(wait->sooner == NULL ? &all->soonest : &wait->sooner->wait.later) = wait->later;
    if (wait->later != NULL) {
        wait->later->wait.sooner = wait->sooner;
    }
    Timeout *const timeout = timeout_at_most(all, wait->deadline_ms);
    if (timeout->last != session) {
        return;
    }
    timeout->last = wait->sooner;
    if (wait->sooner == NULL || wait->sooner->wait.deadline_ms != wait->deadline_ms) {
        radix_remove(&all->memory, &all->timeouts, &timeout->leaf, &(uint64_t){0});
        pool_free(&all->memory, timeout, sizeof *timeout);
    }
}

/* Redis: blockForKeys. */
void blocking_wait(const Context *ctx, Sessions *all, Session *session, Wait wait,
                   const Bytes *keys, size_t count) {
    const int64_t deadline_ms = wait.deadline_ms;
    session->wait = wait;
    for (size_t i = count; i-- > 0;) {
        Interest *const interest = interest_in(&all->interests, session->db, keys[i]);
        if (interest->last != NULL && interest->last->session == session) {
            continue; /* it named this key twice */
        }
        Waiter *const waiter = pool_alloc(&all->memory, sizeof *waiter);
        *waiter = (Waiter){interest->last, NULL, session->wait.waiters, session, interest};
        *(interest->last == NULL ? &interest->first : &interest->last->behind) = waiter;
        interest->last = session->wait.waiters = waiter;
        interest->waiting++;
    }
    if (deadline_ms != NO_DEADLINE) {
        add_deadline(all, session);
    }
    all->waiting++;
    EMIT(ctx->events, block_wait, .client = buffer_bytes(&session->address), .key = keys[0],
         .keys = count, .position = interest_in(&all->interests, session->db, keys[0])->waiting,
         .timeout_ms = deadline_ms == NO_DEADLINE ? 0 : deadline_ms - wait.since_ms);
}

/* Takes the client out of all its queues. Returns its command, for the caller to free. */
static SavedCommand *leave_queues(Sessions *all, Session *session) {
    const Wait wait = session->wait;
    for (Waiter *waiter = wait.waiters, *next = NULL; waiter != NULL; waiter = next) {
        Interest *const interest = waiter->interest;
        *(waiter->ahead == NULL ? &interest->first : &waiter->ahead->behind) = waiter->behind;
        *(waiter->behind == NULL ? &interest->last : &waiter->behind->ahead) = waiter->ahead;
        interest->waiting--;
        interest_release(&all->interests, interest);
        next = waiter->next_key;
        pool_free(&all->memory, waiter, sizeof *waiter);
    }
    if (wait.deadline_ms != NO_DEADLINE) {
        remove_deadline(all, session);
    }
    all->waiting--;
    session->wait = (Wait){0};
    return wait.command;
}

/* Redis: unblockClient. */
static SavedCommand *wake(const Context *ctx, Sessions *all, Session *session, WakeReason reason,
                          Bytes key) {
    EMIT(ctx->events, block_wake, .client = buffer_bytes(&session->address), .key = key,
         .reason = reason,
         .late_ms =
             reason == WAKE_TIMEOUT ? clock_unix_ms(&ctx->clock) - session->wait.deadline_ms : 0,
         .session = session);
    session->next_answered = NULL;
    *(all->last_answered == NULL ? &all->first_answered : &all->last_answered->next_answered) =
        session;
    all->last_answered = session;
    return leave_queues(all, session);
}

static void give_up(const Context *ctx, Sessions *all, Session *session, WakeReason reason,
                    bool with_error) {
    saved_command_free(&all->memory, wake(ctx, all, session, reason, bytes_of("")));
    if (with_error) {
        reply_error(&session->late_reply, "UNBLOCKED client unblocked via CLIENT UNBLOCK");
    } else {
        reply_nil_array(&session->late_reply);
    }
}

void blocking_interrupt(const Context *ctx, Sessions *all, Session *session, bool with_error) {
    give_up(ctx, all, session, WAKE_UNBLOCKED, with_error);
}

void blocking_time_out(const Context *ctx, Sessions *all) {
    while (all->soonest != NULL &&
           deadline_has_passed(all->soonest->wait.deadline_ms, clock_unix_ms(&ctx->clock))) {
        give_up(ctx, all, all->soonest, WAKE_TIMEOUT, false);
    }
}

SavedCommand *blocking_wake(const Context *ctx, Sessions *all, Session *session, Bytes key) {
    return wake(ctx, all, session, WAKE_SERVED, key);
}

void blocking_forget(Sessions *all, Session *session) {
    if (session_is_waiting(session)) {
        saved_command_free(&all->memory, leave_queues(all, session));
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

Session *blocking_take_answered(Sessions *all) {
    Session *const session = all->first_answered;
    if (session != NULL) {
        all->first_answered = session->next_answered;
        all->last_answered = all->first_answered == NULL ? NULL : all->last_answered;
    }
    return session;
}
