/* The inputs that clients have given and the screen has not yet seen. It is all that the server's
 * thread and the screen's share. */
#pragma once

#include "script/input.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t was_taken;
    Input **inputs; /* those from `first` up to `end` are waiting */
    size_t first, end, capacity;
    size_t bytes, bytes_max;
    size_t clients; /* that are connected */
} Backlog;

void backlog_open(Backlog *backlog, size_t bytes_max);
void backlog_close(Backlog *backlog);

/* Takes over the input. While the backlog is full, it waits for the screen. */
void backlog_add(Backlog *backlog, Input *input);
void backlog_count_clients(Backlog *backlog, size_t clients);

/* Moves the oldest, up to so many, into `inputs`, and returns how many that was. */
size_t backlog_take(Backlog *backlog, Input **inputs, size_t most);

/* From now on, adding never waits. */
void backlog_lift_limit(Backlog *backlog);

size_t backlog_bytes(Backlog *backlog);
size_t backlog_clients(Backlog *backlog);
