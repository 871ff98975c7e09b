/* A queue behind a lock. */
#include "serve/backlog.h"

#include "host/host_memory.h"

#include <stdlib.h>

void backlog_open(Backlog *backlog, size_t bytes_max) {
    *backlog = (Backlog){.bytes_max = bytes_max};
    pthread_mutex_init(&backlog->lock, NULL);
    pthread_cond_init(&backlog->was_taken, NULL);
}

void backlog_close(Backlog *backlog) {
    for (size_t i = backlog->first; i < backlog->end; i++) {
        free(backlog->inputs[i]);
    }
    free(backlog->inputs);
    pthread_cond_destroy(&backlog->was_taken);
    pthread_mutex_destroy(&backlog->lock);
}

void backlog_add(Backlog *backlog, Input *input) {
    pthread_mutex_lock(&backlog->lock);
    while (backlog->bytes > backlog->bytes_max) {
        pthread_cond_wait(&backlog->was_taken, &backlog->lock);
    }
    backlog->inputs =
        array_with_room(backlog->inputs, backlog->end, &backlog->capacity, sizeof(Input *));
    backlog->inputs[backlog->end++] = input;
    backlog->bytes += input_copy_size(input);
    pthread_mutex_unlock(&backlog->lock);
}

void backlog_count_clients(Backlog *backlog, size_t clients) {
    pthread_mutex_lock(&backlog->lock);
    backlog->clients = clients;
    pthread_mutex_unlock(&backlog->lock);
}

size_t backlog_take(Backlog *backlog, Input **inputs, size_t most) {
    size_t count = 0;
    pthread_mutex_lock(&backlog->lock);
    for (; count < most && backlog->first < backlog->end; count++) {
        inputs[count] = backlog->inputs[backlog->first++];
        backlog->bytes -= input_copy_size(inputs[count]);
    }
    if (backlog->first > backlog->end / 2) {
        backlog->end -= backlog->first;
        memmove(backlog->inputs, backlog->inputs + backlog->first, backlog->end * sizeof(Input *));
        backlog->first = 0;
    }
    pthread_cond_signal(&backlog->was_taken);
    pthread_mutex_unlock(&backlog->lock);
    return count;
}

void backlog_lift_limit(Backlog *backlog) {
    pthread_mutex_lock(&backlog->lock);
    backlog->bytes_max = SIZE_MAX;
    pthread_cond_signal(&backlog->was_taken);
    pthread_mutex_unlock(&backlog->lock);
}

static size_t read_locked(Backlog *backlog, const size_t *figure) {
    pthread_mutex_lock(&backlog->lock);
    const size_t value = *figure;
    pthread_mutex_unlock(&backlog->lock);
    return value;
}

size_t backlog_bytes(Backlog *backlog) {
    return read_locked(backlog, &backlog->bytes);
}

size_t backlog_clients(Backlog *backlog) {
    return read_locked(backlog, &backlog->clients);
}
