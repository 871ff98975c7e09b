/* Each poller finds the same sockets, and counts what it looked at to do so. */
#include "loop/pollers.h"

#include <assert.h>
#include <string.h>

size_t pollers_open(Pollers *pollers, size_t count) {
    const size_t first = pollers->has_data.length;
    for (size_t i = 0; i < count; i++) {
        buffer_append(&pollers->has_data, (Bytes){"", 1});
    }
    return first;
}

void pollers_data_arrives(Pollers *pollers, size_t descriptor) {
    pollers->has_data.data[descriptor] = 1;
    buffer_append(&pollers->ready_list, (Bytes){(const char *)&descriptor, sizeof descriptor});
}

/* select and poll differ in how the descriptors are passed, not in this. */
static size_t scan(const Pollers *pollers, size_t *examined) {
    size_t ready = 0;
    for (size_t descriptor = 0; descriptor < pollers->has_data.length; descriptor++, ++*examined) {
        ready += pollers->has_data.data[descriptor] != 0 ? 1 : 0;
    }
    return ready;
}

const WakeUp *pollers_wait(Pollers *pollers) {
    WakeUp wake = {.connections = pollers->has_data.length};
    wake.ready = scan(pollers, &wake.examined[POLLER_POLL]);
    if (wake.connections <= SELECT_MAX) {
        scan(pollers, &wake.examined[POLLER_SELECT]);
    }
    for (size_t at = 0; at < pollers->ready_list.length; at += sizeof(size_t)) {
        size_t descriptor = 0;
        memcpy(&descriptor, pollers->ready_list.data + at, sizeof descriptor);
        pollers->has_data.data[descriptor] = 0;
        wake.descriptors[wake.examined[POLLER_EPOLL]++ % READY_KEPT] = descriptor;
    }
    assert(wake.ready == wake.examined[POLLER_EPOLL]);
    pollers->ready_list.length = 0;
    size_t *const count = &pollers->history_count;
    if (*count > 0 && pollers->history[*count - 1].connections == wake.connections) {
        --*count;
    }
    if (*count == WAKE_UPS_KEPT) {
        memmove(pollers->history, pollers->history + 1, --*count * sizeof wake);
    }
    pollers->history[*count] = wake;
    return &pollers->history[(*count)++];
}

void pollers_release(Pollers *pollers) {
    buffer_release(&pollers->has_data);
    buffer_release(&pollers->ready_list);
}
