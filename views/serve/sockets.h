/* TCP sockets that never block. */
#pragma once

#include "text/text.h"

/* `address` is numeric, or "localhost". Port 0 takes any that is free. Returns the socket, and its
 * address:port in *text; or -1, and the reason. */
int socket_listen(const char *address, int port, Text *text);

/* Returns a new connection, and the other end's address:port; or -1 if nobody is waiting. */
int socket_accept(int listener, Text *name);

typedef enum {
    TRANSFER_DONE, /* perhaps of nothing, for now */
    TRANSFER_ENDED,
    TRANSFER_FAILED
} Transfer;

/* Both set *count to the bytes that moved. */
Transfer socket_receive(int socket, char *block, size_t size, size_t *count);
Transfer socket_send(int socket, Bytes bytes, size_t *count);
