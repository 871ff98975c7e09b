/* Firing, the doubly linked list in a wheel's slot, and rounding a due time to a tick. */
#include "timers/timer.h"

void timer_fire(TimerHost *host, TimerKind kind, Timer *timer, int64_t now_ms) {
    if (host->fired != NULL) {
        host->fired(host, kind, timer, now_ms);
    }
    EMIT(host->events, timer_fire, .timer = kind, .key = sds_bytes(timer->name), .live = timer,
         .late_ms = now_ms - timer->due_ms, .due_ms = timer->due_ms);
}

void timer_list_append(TimerList *list, Timer *timer) {
    timer->next = NULL;
    timer->previous = list->last;
    *(list->last == NULL ? &list->first : &list->last->next) = timer;
    list->last = timer;
    list->count++;
}

void timer_list_remove(TimerList *list, Timer *timer) {
    *(timer->previous == NULL ? &list->first : &timer->previous->next) = timer->next;
    *(timer->next == NULL ? &list->last : &timer->next->previous) = timer->previous;
    list->count--;
}

int64_t timer_tick(const Timer *timer, int64_t tick_ms, int64_t current) {
    const int64_t tick = timer->due_ms / tick_ms + (timer->due_ms % tick_ms > 0 ? 1 : 0);
    return tick > current ? tick : current + 1;
}
