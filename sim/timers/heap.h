/* A binary min-heap of timers. The earliest is always on top, so its owner can sleep until exactly
 * then; adding an earlier one must wake it to set the alarm again. Every change costs O(log N).
 *
 * The tree lives in an array: the children of place i are at 2i + 1 and 2i + 2. */
#pragma once

#include "timers/timer.h"

typedef struct {
    int64_t due_ms;   /* a copy, so that comparing does not chase pointers */
    uint64_t arrival; /* a heap is not stable by itself; this makes ties fire in order */
    Timer *timer;
} HeapPlace;

/* What a heap needs for each timer: its place, and the way back to it. */
enum {
    HEAP_BYTES_PER_TIMER = 32
};
_Static_assert(sizeof(Timer *) != 8 || sizeof(HeapPlace) + sizeof(size_t) == HEAP_BYTES_PER_TIMER,
               "as on a 64-bit machine");

typedef struct {
    TimerHost *host;
    HeapPlace *places;
    size_t count, capacity;
    uint64_t arrivals;
    int64_t alarm_ms; /* when it will next wake, or NEVER */
    int64_t work;     /* timers put in, taken out or compared */
} Heap;

void heap_init(Heap *heap, TimerHost *host);
void heap_release(Heap *heap);

void heap_add(Heap *heap, Timer *timer, int64_t due_ms);
void heap_move(Heap *heap, Timer *timer, int64_t due_ms);
void heap_cancel(Heap *heap, Timer *timer);

/* For an owner that breaks ties in its own way: the lower rank comes first. */
void heap_add_ranked(Heap *heap, Timer *timer, int64_t due_ms, uint64_t rank);

/* Wakes at alarm_ms and fires all that is due then. */
void heap_wake(Heap *heap);
