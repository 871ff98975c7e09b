/* What the three comparison timers share. None of them is how Redis expires keys: they are what
 * Redis could have used, kept running beside it so that the trade-off can be seen.
 *
 * Times are milliseconds since the world started. The caller owns each Timer; the structures only
 * link it in, so a cancel needs no search. */
#pragma once

#include "events/event.h"
#include "structures/sds.h"

#define NEVER INT64_MAX

typedef struct Timer {
    const Sds *name;
    int64_t due_ms;
    union {
        size_t heap_index;
        struct {
            struct Timer *next, *previous;
            uint32_t laps;
            uint16_t level, slot;
        };
    };
} Timer;

/* Whoever runs the timers. `fired`, if there is one, is called while a due timer is still in its
 * place, and `done` once it is out and may be freed. Neither may add, move or cancel a timer. */
typedef struct TimerHost {
    Pool *memory;
    EventSink events;
    void (*fired)(struct TimerHost *host, TimerKind kind, Timer *timer, int64_t now_ms);
    void (*done)(struct TimerHost *host, TimerKind kind, Timer *timer);
} TimerHost;

/* Tells the host, and reports the event. */
void timer_fire(TimerHost *host, TimerKind kind, Timer *timer, int64_t now_ms);

/* A wheel's slot: timers in order of arrival. */
typedef struct {
    Timer *first, *last;
    size_t count;
} TimerList;

/* Scores give the sizes of a 64-bit machine, as they do for Redis, wherever keystep runs. */
enum {
    TIMER_BYTES = 40,
    TIMER_LIST_BYTES = 24
};
_Static_assert(sizeof(Timer *) != 8 ||
                   (sizeof(Timer) == TIMER_BYTES && sizeof(TimerList) == TIMER_LIST_BYTES),
               "as on a 64-bit machine");

void timer_list_append(TimerList *list, Timer *timer);
void timer_list_remove(TimerList *list, Timer *timer);

/* The first tick after `current` that is not before the due time. A wheel is never early. */
int64_t timer_tick(const Timer *timer, int64_t tick_ms, int64_t current);
