/* The listening socket. */
#pragma once

#include "serve/connection.h"

/* `address` is numeric, or "localhost". Port 0 takes any that is free. Returns the socket, and its
 * address:port in *text; or -1, and the reason. */
int listener_open(const char *address, int port, Text *text);

/* Fills in the socket and name of a new connection. False if nobody is waiting. */
bool listener_accept(int listener, Connection *connection);
