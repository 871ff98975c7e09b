/* Opening and closing sessions. */
#include "session.h"

#include "engine.h"

Session *session_open(Engine *engine, Bytes address) {
    Sessions *const all = &engine->sessions;
    Session *const session = pool_alloc(&all->memory, sizeof *session);
    *session =
        (Session){.previous = all->last, .id = ++all->opened, .address = {.pool = &all->memory}};
    buffer_append(&session->address, address);
    *(all->last == NULL ? &all->first : &all->last->next) = session;
    all->last = session;
    all->count++;
    return session;
}

void session_close(Engine *engine, Session *session) {
    Sessions *const all = &engine->sessions;
    *(session->previous == NULL ? &all->first : &session->previous->next) = session->next;
    *(session->next == NULL ? &all->last : &session->next->previous) = session->previous;
    all->count--;
    buffer_release(&session->address);
    pool_free(&all->memory, session, sizeof *session);
}
