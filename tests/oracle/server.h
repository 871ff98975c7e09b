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
} Server;

/* `extra` is the configuration that only this version needs, a setting a line. On failure it
 * says why and leaves nothing behind. */
bool server_start(Server *server, const char *program, const char *extra);
void server_stop(Server *server);

/* Sends one command, and replaces the contents of `reply` with its answer in RESP. */
Bytes server_ask(Server *server, const Bytes *argv, size_t argc, Buffer *reply);
