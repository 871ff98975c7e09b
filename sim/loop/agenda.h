/* Which client the network must see to next, at a cost of O(log N) however many there are.
 *
 * A client is listed from when it is given a command until it has none, or is blocked. The order of
 * the list breaks every tie. A listed client waits in one of two heaps, by when it will send or
 * when its command will arrive; or, if it has changed since it was last sorted, beside them. */
#pragma once

#include "timers/heap.h"

/* One client's. Start as zero. */
typedef struct Booking {
    Timer timer;   /* first, so that a timer can find its booking. It counts nanoseconds */
    Heap *heap;    /* NULL while it is unsorted */
    uint64_t rank; /* rises along the list; 0 if it is not listed */
    struct Booking *previous, *next;
} Booking;

typedef struct {
    TimerHost host;
    Heap sends, arrivals;
    TimerList unsorted;
    Booking *first, *last;
    uint64_t latest_rank;
} Agenda;

void agenda_init(Agenda *agenda, Pool *memory);
void agenda_release(Agenda *agenda);

/* Lists it, unless it has a place in the list already, and leaves it unsorted. */
void agenda_touch(Agenda *agenda, Booking *booking);
void agenda_drop(Agenda *agenda, Booking *booking);

/* Any that is unsorted, or NULL; and putting that into one of the heaps. */
Booking *agenda_unsorted(const Agenda *agenda);
void agenda_sort(Agenda *agenda, Booking *booking, Heap *heap, int64_t due_ns);

/* When the earliest in a heap is due, or NEVER. */
int64_t agenda_next_ns(const Heap *heap);

/* The earliest in a heap, which is left unsorted; or NULL if none is due by then. */
Booking *agenda_take(Agenda *agenda, const Heap *heap, int64_t by_ns);
