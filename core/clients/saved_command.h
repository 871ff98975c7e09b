/* A command's words, copied into one block so that they outlive the request that brought them. */
#pragma once

#include "base/arena.h"
#include "base/bytes.h"

typedef struct SavedCommand {
    struct SavedCommand *next; /* for whoever queues them */
    size_t size, argc;
    Bytes argv[];
} SavedCommand;

SavedCommand *saved_command_new(Pool *pool, const Bytes *argv, size_t argc);

/* Frees it and all that follow it. NULL is fine. */
void saved_command_free(Pool *pool, SavedCommand *first);
