/* Three ways to ask the system which sockets are ready, scored side by side on one table of
 * descriptors. select and poll are handed every descriptor on each call, and the kernel looks at
 * them all. With epoll a socket puts itself on a ready list as its data arrives. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum {
    POLLER_SELECT,
    POLLER_POLL,
    POLLER_EPOLL,
    POLLER_COUNT
} Poller;

enum {
    SELECT_MAX = 1024 /* FD_SETSIZE */,
    WAKE_UPS_KEPT = 4,
    READY_KEPT = 16
};

typedef struct {
    size_t connections, ready;
    size_t examined[POLLER_COUNT];  /* 0 for a select that could not be called */
    size_t descriptors[READY_KEPT]; /* a few of those that were ready */
} WakeUp;

/* Start as zero. */
typedef struct {
    WakeUp next;                   /* so far */
    uint64_t ranks[READY_KEPT];    /* of its descriptors */
    WakeUp history[WAKE_UPS_KEPT]; /* the latest at each of the last few numbers of connections */
    size_t history_count;
} Pollers;

/* Opens `count` more descriptors, and returns the first. */
size_t pollers_open(Pollers *pollers, size_t count);

/* Of many ready descriptors, those of the highest ranks are kept for the picture. The lowest is 1.
 */
void pollers_data_arrives(Pollers *pollers, size_t descriptor, uint64_t rank);

/* Asks all three, and leaves every socket read. */
const WakeUp *pollers_wait(Pollers *pollers);
