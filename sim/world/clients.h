/* The world's clients by name, each with its session in the engine. A client connects when it
 * is named, or sends a command. */
#pragma once

#include "engine.h"

typedef struct {
    Context quiet; /* for `sessions`: no listener, and its own memory and clock */
    Dict sessions;
    Buffer name;      /* of the client that commands now come from */
    Session *session; /* its session, or NULL if it has not connected */
} Clients;

/* The first client is called "main". */
void clients_init(Clients *clients, Arena *arena);

/* Leaves the sessions to the engine. */
void clients_release(Clients *clients);

void clients_switch(Clients *clients, Bytes name);

/* The current client's session, opened if need be. */
Session *clients_connect(Clients *clients, Engine *engine);

/* Closes the current client's session, if it has one. */
void clients_disconnect(Clients *clients, Engine *engine);
