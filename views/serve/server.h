/* The server: one thread that polls every socket, as Redis does. */
#pragma once

#include "serve/connection.h"

#include <poll.h>

enum {
    BUFFERS_MIB = 1024 /* for all connections together; past it, the largest is cut off */
};

typedef struct {
    int listener;
    Text address;
    Present present;
    Connection *connections;
    size_t count, capacity, most;
    size_t running;        /* the connection whose requests are being run */
    size_t addressed;      /* the one that was last sent a message */
    size_t held;           /* bytes, by all their buffers */
    struct pollfd *polled; /* room for `most`, the listener and one more */
    int64_t started_ms;    /* on the monotonic clock */
    Arena arena;
    Pool memory;
    Words words;
} Server;

/* Takes over the listener. `playback` may be NULL. The server must not move once it is open. */
void server_open(Server *server, int listener, Text address, const Preferences *preferences,
                 Playback *playback);
void server_close(Server *server);

int64_t server_ms(const Server *server);

/* One pass of the loop. It waits up to `timeout_ms` (for ever if negative) for something to do.
 * Returns true if that was `other`, a descriptor or -1, becoming readable; or a signal. */
bool server_turn(Server *server, int other, int timeout_ms);
