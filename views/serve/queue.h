/* Bytes waiting to be read or sent: added at the back, taken from the front. */
#pragma once

#include "base/bytes.h"

/* Start as zero. */
typedef struct {
    char *data;
    size_t start, end, capacity;
} Queue;

Bytes queue_bytes(const Queue *queue);

/* Returns false, and adds nothing, if there is no memory for it. */
bool queue_add(Queue *queue, Bytes bytes);
void queue_drop(Queue *queue, size_t count);
void queue_release(Queue *queue);
