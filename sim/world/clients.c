/* A dict from each client's name to its record. */
#include "world/clients.h"

#include "structures/table.h"

void clients_init(Clients *clients, Arena *arena) {
    *clients = (Clients){.quiet = context_new(arena, profile_default(), 0),
                         .name = {.pool = &clients->quiet.memory}};
    agenda_init(&clients->agenda, &clients->quiet.memory);
    clients_switch(clients, bytes_of("main"));
}

void clients_switch(Clients *clients, Bytes name) {
    const TableEntry *const entry = table_find(&clients->quiet, &clients->all, name);
    clients->current = entry == NULL ? NULL : entry->value.foreign;
    clients->name.length = 0;
    buffer_append(&clients->name, name);
}

Session *client_session(Client *client, Engine *engine) {
    if (client->session == NULL) {
        client->session = engine_connect(engine, sds_bytes(client->name));
        client->session->owner = client;
    }
    return client->session;
}

Client *clients_connect(Clients *clients, Engine *engine) {
    Pool *const pool = &clients->quiet.memory;
    if (clients->current == NULL) {
        Client *const client = clients->current = pool_alloc(pool, sizeof *client);
        *client =
            (Client){.name = sds_new(pool, buffer_bytes(&clients->name)), .reply = {.pool = pool}};
        table_add(&clients->quiet, &clients->all, client->name, (TableValue){.foreign = client});
    }
    if (clients->current->block != clients->block) {
        clients->current->block = clients->block;
        clients->current->pipelines = false;
        clients->current->pause_ns = 0;
    }
    client_session(clients->current, engine);
    return clients->current;
}

Pending *client_queue(Clients *clients, Client *client, const Input *input, Bytes line) {
    Pool *const pool = &clients->quiet.memory;
    Pending *const pending = pool_alloc(pool, sizeof *pending);
    *pending = (Pending){NULL,
                         input->is_served ? NULL : input,
                         {.pool = pool},
                         {.pool = pool},
                         client->pause_ns,
                         client->pipelines,
                         NOT_YET,
                         NOT_YET};
    buffer_append(&pending->line, line);
    buffer_append(&pending->resp, input->is_served ? input->operand : bytes_of(""));
    *(client->last == NULL ? &client->first : &client->last->next) = pending;
    client->last = pending;
    client->queued++;
    client->pause_ns = 0;
    return pending;
}

void client_unqueue(Clients *clients, Client *client) {
    Pending *const pending = client->first;
    client->first = pending->next;
    client->last = client->first == NULL ? NULL : client->last;
    client->queued--;
    buffer_release(&pending->line);
    buffer_release(&pending->resp);
    pool_free(&clients->quiet.memory, pending, sizeof *pending);
}

void clients_list(Clients *clients, Client *client) {
    agenda_touch(&clients->agenda, &client->booking);
}

static void forget(Clients *clients, Engine *engine, Client *client) {
    agenda_drop(&clients->agenda, &client->booking);
    while (client->first != NULL) {
        client_unqueue(clients, client);
    }
    if (client->session != NULL) {
        engine_disconnect(engine, client->session);
    }
    buffer_release(&client->reply);
    sds_free(&clients->quiet.memory, client->name);
    pool_free(&clients->quiet.memory, client, sizeof *client);
}

void clients_disconnect(Clients *clients, Engine *engine) {
    TableEntry removed;
    if (table_remove(&clients->quiet, &clients->all, buffer_bytes(&clients->name), &removed)) {
        forget(clients, engine, clients->current);
    }
    clients->current = NULL;
}

void clients_disconnect_all(Clients *clients, Engine *engine) {
    for (TableWalk walk = {.table = &clients->all}; table_walk_next(&walk) != NULL;) {
        forget(clients, engine, walk.entry->value.foreign);
    }
    table_clear(&clients->quiet, &clients->all, NULL);
    clients->current = NULL;
}

void clients_release(Clients *clients, Engine *engine) {
    clients_disconnect_all(clients, engine);
    agenda_release(&clients->agenda);
    buffer_release(&clients->name);
}
