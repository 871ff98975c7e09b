/* Opening and closing sessions. */
#include "clients/session.h"

Session *session_open(Sessions *all, Bytes address, int64_t now_ms) {
    Session *const session = pool_alloc(&all->memory, sizeof *session);
    const Buffer empty = {.pool = &all->memory};
    *session = (Session){.previous = all->last,
                         .id = ++all->opened,
                         .address = empty,
                         .name = empty,
                         .library = empty,
                         .library_version = empty,
                         .opened_ms = now_ms,
                         .active_ms = now_ms,
                         .latest_command = "NULL",
                         .protocol = RESP2,
                         .subscriber = {.session = session, .mail = empty},
                         .late_reply = empty};
    buffer_append(&session->address, address);
    *(all->last == NULL ? &all->first : &all->last->next) = session;
    all->last = session;
    all->count++;
    radix_insert(&all->memory, &all->by_id, &session->leaf, (uint64_t)session->id, &(uint64_t){0});
    return session;
}

Session *session_find(const Sessions *all, int64_t id) {
    Session *const session = (Session *)radix_at_most(&all->by_id, (uint64_t)id, &(uint64_t){0});
    return session != NULL && session->id == id ? session : NULL;
}

void session_end_transaction(Sessions *all, Session *session) {
    interest_unwatch(&all->interests, &session->transaction.watches);
    saved_command_free(&all->memory, session->transaction.first);
    session->transaction = (Transaction){0};
}

void session_close(Sessions *all, Session *session) {
    session_end_transaction(all, session);
    *(session->previous == NULL ? &all->first : &session->previous->next) = session->next;
    *(session->next == NULL ? &all->last : &session->next->previous) = session->previous;
    all->count--;
    radix_remove(&all->memory, &all->by_id, &session->leaf, &(uint64_t){0});
    Buffer *const buffers[] = {&session->address, &session->name, &session->library,
                               &session->library_version, &session->late_reply};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        buffer_release(buffers[i]);
    }
    pool_free(&all->memory, session, sizeof *session);
}
