/* One timing wheel: a ring of slots and a hand that moves on one slot each tick. A timer goes
 * straight into the slot where the hand will be, so adding and cancelling are O(1). One that is
 * more than a turn away also counts the laps it must sit out.
 *
 * The price: it fires up to a tick late, and the hand handles a far timer once on every lap. */
#pragma once

#include "timers/timer.h"

typedef struct {
    TimerHost *host;
    TimerList *slots;
    size_t slot_count;
    int64_t tick_ms;
    int64_t tick; /* the latest one handled */
    size_t count;
    int64_t work; /* timers put in, taken out or looked at, and slots visited */
} Wheel;

void wheel_init(Wheel *wheel, TimerHost *host, size_t slot_count, int64_t tick_ms);
void wheel_release(Wheel *wheel);

void wheel_add(Wheel *wheel, Timer *timer, int64_t due_ms, int64_t now_ms);
void wheel_move(Wheel *wheel, Timer *timer, int64_t due_ms);
void wheel_cancel(Wheel *wheel, Timer *timer);

/* An empty wheel does not tick. Its hand is wherever the clock says. */
int64_t wheel_hand(const Wheel *wheel, int64_t now_ms);

/* The time of the next tick, or NEVER. */
int64_t wheel_alarm_ms(const Wheel *wheel);
void wheel_wake(Wheel *wheel);

/* Comes out as if it had woken for every tick up to then. No timer may be due by then. */
void wheel_leap(Wheel *wheel, int64_t to_ms);
