/* A real redis-server of the test's own, in a temporary folder, reached by a Unix socket there.
 * It opens no port. */
#pragma once

#include "base/buffer.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct {
    char folder[64];
    pid_t pid;
    FILE *requests, *replies;
    char latest[160]; /* the start of the latest request, in case it is the server's last */
    struct {
        size_t asked, skipped, worded_otherwise;
    } tally; /* of the commands compared on it */
} Server;

/* `extra` is the configuration that only this version needs, a setting a line. On failure it
 * says why and leaves nothing behind. */
bool server_start(Server *server, const char *program, const char *extra);
void server_stop(Server *server);

/* One more connection to a running server. Close it with server_hang_up. */
Server server_connect(const Server *server);
void server_hang_up(Server *link);

/* Kills the process, and leaves its folder. */
void server_end(Server *server);

/* Stops the server, and starts it again on whatever files are then in its folder. */
bool server_restart(Server *server, const char *program, const char *extra);

/* The two halves of server_ask. */
void server_send(Server *server, const Bytes *argv, size_t argc);
Bytes server_receive(Server *server, Buffer *reply);

/* Sends one command, and replaces the contents of `reply` with its answer in RESP. */
Bytes server_ask(Server *server, const Bytes *argv, size_t argc, Buffer *reply);
