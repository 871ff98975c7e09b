/* Three ways to ask the system which sockets are ready, run side by side on one table of
 * descriptors. select and poll are handed every descriptor on each call, and the kernel looks at
 * them all. With epoll a socket puts itself on a ready list as its data arrives. */
#pragma once

#include "base/buffer.h"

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
    size_t descriptors[READY_KEPT]; /* the first few that were ready */
} WakeUp;

/* Start with both buffers given a pool. */
typedef struct {
    Buffer has_data;               /* a byte for each descriptor */
    Buffer ready_list;             /* epoll's, of size_t */
    WakeUp history[WAKE_UPS_KEPT]; /* the latest at each of the last few numbers of connections */
    size_t history_count;
} Pollers;

/* Opens `count` more descriptors, and returns the first. */
size_t pollers_open(Pollers *pollers, size_t count);
void pollers_data_arrives(Pollers *pollers, size_t descriptor);

/* Asks all three, and leaves every socket read. */
const WakeUp *pollers_wait(Pollers *pollers);
void pollers_release(Pollers *pollers);
