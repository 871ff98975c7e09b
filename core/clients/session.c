/* Opening and closing sessions. */
#include "clients/session.h"

#include "clients/blocking.h"
#include "engine.h"

Session *session_open(Engine *engine, Bytes address) {
    Sessions *const all = &engine->sessions;
    Session *const session = pool_alloc(&all->quiet.memory, sizeof *session);
    const Buffer empty = {.pool = &all->quiet.memory};
    const int64_t now_ms = clock_ms(&engine->ctx.clock);
    *session = (Session){.previous = all->last,
                         .id = ++all->opened,
                         .address = empty,
                         .name = empty,
                         .library = empty,
                         .library_version = empty,
                         .opened_ms = now_ms,
                         .active_ms = now_ms,
                         .latest_command = "NULL",
                         .late_reply = empty};
    buffer_append(&session->address, address);
    *(all->last == NULL ? &all->first : &all->last->next) = session;
    all->last = session;
    all->count++;
    return session;
}

void session_end_transaction(Engine *engine, Session *session) {
    interest_unwatch(engine, &session->transaction.watches);
    saved_command_free(&engine->sessions.quiet.memory, session->transaction.first);
    session->transaction = (Transaction){0};
}

void session_close(Engine *engine, Session *session) {
    Sessions *const all = &engine->sessions;
    session_end_transaction(engine, session);
    blocking_forget(engine, session);
    *(session->previous == NULL ? &all->first : &session->previous->next) = session->next;
    *(session->next == NULL ? &all->last : &session->next->previous) = session->previous;
    all->count--;
    Buffer *const buffers[] = {&session->address, &session->name, &session->library,
                               &session->library_version, &session->late_reply};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        buffer_release(buffers[i]);
    }
    pool_free(&all->quiet.memory, session, sizeof *session);
}
