/* A dict from each client's name to its session. */
#include "world/clients.h"

void clients_init(Clients *clients, Arena *arena) {
    *clients = (Clients){.quiet = context_new(arena, profile_default(), 0),
                         .name = {.pool = &clients->quiet.memory}};
    clients_switch(clients, bytes_of("main"));
}

static void release_name(Context *ctx, const DictEntry *entry) {
    sds_free(&ctx->memory, entry->key);
}

void clients_release(Clients *clients) {
    dict_clear(&clients->quiet, &clients->sessions, release_name);
    buffer_release(&clients->name);
}

void clients_switch(Clients *clients, Bytes name) {
    const DictEntry *const entry = dict_find(&clients->quiet, &clients->sessions, name);
    clients->session = entry == NULL ? NULL : entry->value.foreign;
    clients->name.length = 0;
    buffer_append(&clients->name, name);
}

Session *clients_connect(Clients *clients, Engine *engine) {
    if (clients->session == NULL) {
        const Bytes name = buffer_bytes(&clients->name);
        clients->session = session_open(engine, name);
        dict_add(&clients->quiet, &clients->sessions, sds_new(&clients->quiet.memory, name),
                 (DictValue){.foreign = clients->session});
    }
    return clients->session;
}

void clients_disconnect(Clients *clients, Engine *engine) {
    DictEntry removed;
    if (dict_remove(&clients->quiet, &clients->sessions, buffer_bytes(&clients->name), &removed)) {
        session_close(engine, clients->session);
        release_name(&clients->quiet, &removed);
        clients->session = NULL;
    }
}
