/* Tiered wheels: one wheel for each digit of the tick count, like an odometer. A slot of each
 * wheel spans a whole turn of the wheel below it.
 *
 * A timer waits on the highest wheel where its digit differs from the clock's. When that hand
 * reaches it, it moves down to a finer wheel, and it fires from the lowest. So it is handled once
 * a level, not once a lap. Timers beyond the top wheel wait in one list, which is sorted through
 * each time that wheel completes a turn. */
#pragma once

#include "timers/timer.h"

typedef struct {
    TimerHost *host;
    TimerList *slots;
    size_t level_count, slot_count;
    int64_t tick_ms;
    int64_t tick; /* the latest one handled */
    size_t count;
    int64_t work; /* timers put in, taken out or moved down, and slots visited */
} Tiered;

void tiered_init(Tiered *tiered, TimerHost *host, size_t level_count, size_t slot_count,
                 int64_t tick_ms);
void tiered_release(Tiered *tiered);

void tiered_add(Tiered *tiered, Timer *timer, int64_t due_ms, int64_t now_ms);
void tiered_move(Tiered *tiered, Timer *timer, int64_t due_ms);
void tiered_cancel(Tiered *tiered, Timer *timer);

/* Level 0 is the finest. Slot 0 of level `level_count` is the list beyond the top wheel. */
const TimerList *tiered_slot(const Tiered *tiered, size_t level, size_t slot);

/* How many ticks one slot of this level spans. */
int64_t tiered_span(const Tiered *tiered, size_t level);

/* The current tick. Empty wheels do not tick, and are wherever the clock says. */
int64_t tiered_hand(const Tiered *tiered, int64_t now_ms);

/* The time of the next tick, or NEVER. */
int64_t tiered_alarm_ms(const Tiered *tiered);
void tiered_wake(Tiered *tiered);

/* The time of the first tick that will move a timer down, or fire one. */
int64_t tiered_quiet_until_ms(const Tiered *tiered);

/* Comes out as if it had woken for every tick up to a time before that. */
void tiered_leap(Tiered *tiered, int64_t to_ms);
