/* Choosing a slot and a lap count, and the work of one tick. */
#include "timers/wheel.h"

void wheel_init(Wheel *wheel, TimerHost *host, size_t slot_count, int64_t tick_ms) {
    *wheel = (Wheel){.host = host,
                     .slots = pool_alloc_zeroed(host->memory, slot_count * sizeof(TimerList)),
                     .slot_count = slot_count,
                     .tick_ms = tick_ms};
}

void wheel_release(Wheel *wheel) {
    pool_free(wheel->host->memory, wheel->slots, wheel->slot_count * sizeof(TimerList));
}

/* The "- 1" matters. A delay of exactly one turn lands under the hand, which has already been there
 * this tick; it comes back just in time, with no lap to sit out. */
static uint32_t laps_before(const Wheel *wheel, int64_t tick) {
    const int64_t laps = (tick - wheel->tick - 1) / (int64_t)wheel->slot_count;
    return (uint32_t)(laps < UINT32_MAX ? laps : UINT32_MAX); /* a leap counts them afresh */
}

/* The slot is the due tick modulo the wheel's size, so adding compares nothing. The price is that a
 * far timer shares its slot with near ones, and is looked at on every lap. */
static void put_in(Wheel *wheel, Timer *timer, int64_t due_ms) {
    timer->due_ms = due_ms;
    const int64_t tick = timer_tick(timer, wheel->tick_ms, wheel->tick);
    timer->slot = (uint16_t)(tick % (int64_t)wheel->slot_count);
    timer->laps = laps_before(wheel, tick);
    timer_list_append(&wheel->slots[timer->slot], timer);
    wheel->count++;
    wheel->work++;
}

static void take_out(Wheel *wheel, Timer *timer) {
    timer_list_remove(&wheel->slots[timer->slot], timer);
    wheel->count--;
    wheel->work++;
}

void wheel_add(Wheel *wheel, Timer *timer, int64_t due_ms, int64_t now_ms) {
    wheel->tick = wheel_hand(wheel, now_ms);
    put_in(wheel, timer, due_ms);
    EMIT(wheel->host->events, timer_add, .timer = TIMER_WHEEL, .key = sds_bytes(timer->name),
         .live = timer, .due_ms = due_ms, .level = 1, .slot = timer->slot, .laps = timer->laps);
}

void wheel_move(Wheel *wheel, Timer *timer, int64_t due_ms) {
    take_out(wheel, timer);
    put_in(wheel, timer, due_ms);
    EMIT(wheel->host->events, timer_move, .timer = TIMER_WHEEL, .key = sds_bytes(timer->name),
         .live = timer, .due_ms = due_ms, .level = 1, .slot = timer->slot, .laps = timer->laps);
}

void wheel_cancel(Wheel *wheel, Timer *timer) {
    EMIT(wheel->host->events, timer_cancel, .timer = TIMER_WHEEL, .key = sds_bytes(timer->name),
         .live = timer, .slot = timer->slot);
    take_out(wheel, timer);
}

int64_t wheel_hand(const Wheel *wheel, int64_t now_ms) {
    return wheel->count == 0 ? now_ms / wheel->tick_ms : wheel->tick;
}

int64_t wheel_alarm_ms(const Wheel *wheel) {
    return wheel->count == 0 ? NEVER : (wheel->tick + 1) * wheel->tick_ms;
}

/* The hand must visit every slot, even an empty one: nothing says where the next timer is. */
void wheel_wake(Wheel *wheel) {
    wheel->tick++;
    wheel->work++;
    Timer *timer = wheel->slots[wheel->tick % (int64_t)wheel->slot_count].first;
    while (timer != NULL) {
        Timer *const next = timer->next;
        if (timer->laps > 0) {
            timer->laps--;
            wheel->work++;
            EMIT(wheel->host->events, wheel_lap, .key = sds_bytes(timer->name), .live = timer,
                 .slot = timer->slot, .laps = timer->laps);
        } else {
            timer_fire(wheel->host, TIMER_WHEEL, timer, wheel->tick * wheel->tick_ms);
            take_out(wheel, timer);
            wheel->host->done(wheel->host, TIMER_WHEEL, timer);
        }
        timer = next;
    }
}

void wheel_leap(Wheel *wheel, int64_t to_ms) {
    const int64_t size = (int64_t)wheel->slot_count;
    const int64_t from = wheel->tick;
    if (wheel_alarm_ms(wheel) > to_ms) {
        return;
    }
    wheel->tick = to_ms / wheel->tick_ms;
    wheel->work += wheel->tick - from;
    for (int64_t slot = 0; slot < size; slot++) {
        const int64_t visits = (wheel->tick + size - slot) / size - (from + size - slot) / size;
        for (Timer *timer = wheel->slots[slot].first; timer != NULL; timer = timer->next) {
            timer->laps = laps_before(wheel, timer_tick(timer, wheel->tick_ms, wheel->tick));
            wheel->work += visits;
        }
    }
}
