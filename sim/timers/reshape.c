/* Moving every timer into wheels of another shape. No real wheel does this: it is how a viewer asks
 * "what if", so it is reported as one step and costs the wheels no work. */
#include "timers/shadow.h"

static void rebuild_wheel(Wheel *wheel, size_t slots, int64_t tick_ms, int64_t now_ms) {
    Wheel old = *wheel;
    wheel_init(wheel, old.host, slots, tick_ms);
    for (TimerList *list = old.slots; list < old.slots + old.slot_count; list++) {
        while (list->first != NULL) {
            Timer *const timer = list->first;
            timer_list_remove(list, timer);
            wheel_add(wheel, timer, timer->due_ms, now_ms);
        }
    }
    wheel->work = old.work;
    wheel_release(&old);
}

static void rebuild_tiered(Tiered *tiered, size_t levels, size_t slots, int64_t tick_ms,
                           int64_t now_ms) {
    Tiered old = *tiered;
    tiered_init(tiered, old.host, levels, slots, tick_ms);
    const TimerList *const beyond = tiered_slot(&old, old.level_count, 0);
    for (const TimerList *list = old.slots; list <= beyond; list++) {
        for (Timer *timer = list->first, *next = NULL; timer != NULL; timer = next) {
            next = timer->next;
            tiered_add(tiered, timer, timer->due_ms, now_ms);
        }
    }
    tiered->work = old.work;
    tiered_release(&old);
}

static size_t given_or(int64_t given, size_t otherwise) {
    return given > 0 ? (size_t)given : otherwise;
}

void shadow_reshape(Shadow *shadow, WheelShape shape, int64_t now_ms) {
    Wheel *const wheel = &shadow->wheel;
    Tiered *const tiered = &shadow->tiered;
    const EventSink events = shadow->host.events;
    shadow->host.events = (EventSink){NULL, NULL};
    if (shape.slots == 0 && shape.tick_ms == 0 && shape.levels == 0) {
        rebuild_wheel(wheel, USUAL_WHEEL_SLOTS, USUAL_TICK_MS, now_ms);
        rebuild_tiered(tiered, USUAL_TIERED_LEVELS, USUAL_TIERED_SLOTS, USUAL_TICK_MS, now_ms);
    } else {
        const int64_t tick_ms = shape.tick_ms > 0 ? shape.tick_ms : wheel->tick_ms;
        rebuild_wheel(wheel, given_or(shape.slots, wheel->slot_count), tick_ms, now_ms);
        rebuild_tiered(tiered, given_or(shape.levels, tiered->level_count),
                       given_or(shape.slots, tiered->slot_count), tick_ms, now_ms);
    }
    shadow->host.events = events;
    EMIT(events, timers_reshape, .slots = wheel->slot_count, .tick_ms = wheel->tick_ms,
         .turn_ms = wheel->tick_ms * (int64_t)wheel->slot_count, .levels = tiered->level_count,
         .tiered_slots = tiered->slot_count, .kept = wheel->count);
}
