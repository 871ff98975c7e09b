/* The world's clients by name, each with its session in the engine and the commands that it has
 * yet to have answered. A client connects when it is named, or sends a command. */
#pragma once

#include "engine.h"
#include "loop/agenda.h"
#include "loop/lanes.h"
#include "script/input.h"

typedef struct Pending {
    struct Pending *next;
    const Input *input; /* that it came from; NULL if that was a socket */
    Buffer line;
    Buffer resp;        /* what came over the socket, for which `line` is only a summary */
    int64_t pause_ns;   /* before it is sent */
    bool is_pipelined;  /* it goes out with the one before it */
    int64_t arrives_ns; /* NOT_YET until it is sent */
    int64_t trip;
} Pending;

typedef struct Client {
    Booking booking; /* first, so that a booking can find its client */
    Sds *name;
    Session *session;      /* NULL if it has not connected */
    int64_t delay_ns;      /* one way */
    Pending *first, *last; /* while it is blocked, the first is what it waits on */
    size_t queued;
    int64_t sent_ns, free_ns; /* when it last sent, and when it had the reply */
    int64_t pause_ns;         /* for the next command that it is given */
    bool pipelines;
    uint64_t block;    /* those two hold only until the @end of this one */
    Buffer reply;      /* its latest, in RESP */
    size_t descriptor; /* plus one; 0 until the loop has seen it */
    /* Within one pass of the loop */
    struct Client *next_ready;
    int64_t first_trip, last_trip;
    size_t unwritten; /* bytes of replies */
} Client;

typedef struct {
    Context quiet; /* for `all`: no events, and its own memory and clock */
    Table all;
    Buffer name;     /* of the client that commands now come from */
    Client *current; /* that client, or NULL if it has not connected */
    Agenda agenda;   /* of those that may have something to send, or on its way */
    uint64_t block;  /* how many times @end has come */
} Clients;

/* The first client is called "main". */
void clients_init(Clients *clients, Arena *arena);

/* Disconnects them all. The name stays. */
void clients_disconnect_all(Clients *clients, Engine *engine);
void clients_release(Clients *clients, Engine *engine);

void clients_switch(Clients *clients, Bytes name);

/* The current client, connected if need be. */
Client *clients_connect(Clients *clients, Engine *engine);
Session *client_session(Client *client, Engine *engine);

/* Forgets the current client, and whatever it had yet to send. */
void clients_disconnect(Clients *clients, Engine *engine);

Pending *client_queue(Clients *clients, Client *client, const Input *input, Bytes line);
void client_unqueue(Clients *clients, Client *client);

/* Call it whenever a client may have something to send, or at another time than before. */
void clients_list(Clients *clients, Client *client);

/* NULL for NULL. */
static inline Client *client_booked(Booking *booking) {
    return (Client *)booking;
}

static inline bool client_is_blocked(const Client *client) {
    return client->session != NULL && session_is_waiting(client->session);
}

static inline bool client_listens(const Client *client) {
    return client->session != NULL && (session_only_listens(client->session) ||
                                       subscriber_monitors(&client->session->subscriber));
}
