/* One block that slides and doubles. */
#include "serve/queue.h"

#include <stdlib.h>
#include <string.h>

enum {
    KEPT_WHEN_EMPTY = 128 * 1024
};

Bytes queue_bytes(const Queue *queue) {
    return queue->data == NULL ? bytes_of("")
                               : (Bytes){queue->data + queue->start, queue->end - queue->start};
}

bool queue_add(Queue *queue, Bytes bytes) {
    const size_t length = queue->end - queue->start;
    /* Sliding only when over half is spent keeps its cost in step with the bytes taken. */
    if (queue->end + bytes.length > queue->capacity && queue->start > length) {
        memmove(queue->data, queue->data + queue->start, length);
        queue->start = 0;
        queue->end = length;
    }
    if (queue->end + bytes.length > queue->capacity) {
        const size_t capacity = queue->end + queue->end / 2 + bytes.length;
        char *const data = realloc(queue->data, capacity);
        if (data == NULL) {
            return false;
        }
        queue->data = data;
        queue->capacity = capacity;
    }
    if (bytes.length > 0) {
        memcpy(queue->data + queue->end, bytes.data, bytes.length);
    }
    queue->end += bytes.length;
    return true;
}

void queue_drop(Queue *queue, size_t count) {
    queue->start += count;
    if (queue->start == queue->end && queue->capacity > KEPT_WHEN_EMPTY) {
        queue_release(queue);
    }
}

void queue_release(Queue *queue) {
    free(queue->data);
    *queue = (Queue){0};
}
