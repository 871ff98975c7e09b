/* Each poller finds the same sockets. What it would look at to do so is only counted. */
#include "loop/pollers.h"

#include <string.h>

size_t pollers_open(Pollers *pollers, size_t count) {
    pollers->next.connections += count;
    return pollers->next.connections - count;
}

void pollers_data_arrives(Pollers *pollers, size_t descriptor, uint64_t rank) {
    size_t lowest = 0;
    for (size_t i = 1; i < READY_KEPT; i++) {
        lowest = pollers->ranks[i] < pollers->ranks[lowest] ? i : lowest;
    }
    if (rank > pollers->ranks[lowest]) {
        pollers->ranks[lowest] = rank;
        pollers->next.descriptors[lowest] = descriptor;
    }
    pollers->next.ready++;
}

const WakeUp *pollers_wait(Pollers *pollers) {
    WakeUp wake = pollers->next;
    /* select and poll differ in how the descriptors are passed, not in how many are looked at. */
    wake.examined[POLLER_SELECT] = wake.connections <= SELECT_MAX ? wake.connections : 0;
    wake.examined[POLLER_POLL] = wake.connections;
    wake.examined[POLLER_EPOLL] = wake.ready;
    pollers->next = (WakeUp){.connections = wake.connections};
    memset(pollers->ranks, 0, sizeof pollers->ranks);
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
