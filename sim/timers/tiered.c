/* Choosing a level, and moving timers down as the hands carry. */
#include "timers/tiered.h"

static size_t slots_size(const Tiered *tiered) {
    return (tiered->level_count * tiered->slot_count + 1) * sizeof(TimerList);
}

static TimerList *list_at(const Tiered *tiered, size_t level, size_t slot) {
    return &tiered->slots[level * tiered->slot_count + slot];
}

void tiered_init(Tiered *tiered, TimerHost *host, size_t level_count, size_t slot_count,
                 int64_t tick_ms) {
    *tiered = (Tiered){
        .host = host, .level_count = level_count, .slot_count = slot_count, .tick_ms = tick_ms};
    tiered->slots = pool_alloc_zeroed(host->memory, slots_size(tiered));
}

void tiered_release(Tiered *tiered) {
    pool_free(tiered->host->memory, tiered->slots, slots_size(tiered));
}

const TimerList *tiered_slot(const Tiered *tiered, size_t level, size_t slot) {
    return list_at(tiered, level, slot);
}

/* The wheels are the digits of a clock: one slot of a level is a whole turn of the level below. */
int64_t tiered_span(const Tiered *tiered, size_t level) {
    int64_t ticks = 1;
    for (size_t i = 0; i < level; i++) {
        /* A span too long to count is one that no clock will reach. */
        ticks = ticks > INT64_MAX / 2 / (int64_t)tiered->slot_count
                    ? INT64_MAX / 2
                    : ticks * (int64_t)tiered->slot_count;
    }
    return ticks;
}

/* Links the timer where `tick` belongs: drops digits from it and from the clock until all that
 * is left of the two agrees. */
static void put_in(Tiered *tiered, Timer *timer, int64_t tick) {
    const int64_t base = (int64_t)tiered->slot_count;
    int64_t now = tiered->tick;
    timer->level = 0;
    for (; timer->level < tiered->level_count && tick / base != now / base; timer->level++) {
        tick /= base;
        now /= base;
    }
    timer->slot = (uint16_t)(timer->level < tiered->level_count ? tick % base : 0);
    timer_list_append(list_at(tiered, timer->level, timer->slot), timer);
}

static void arm(Tiered *tiered, Timer *timer, int64_t due_ms) {
    timer->due_ms = due_ms;
    put_in(tiered, timer, timer_tick(timer, tiered->tick_ms, tiered->tick));
    tiered->count++;
    tiered->work++;
}

static void take_out(Tiered *tiered, Timer *timer) {
    timer_list_remove(list_at(tiered, timer->level, timer->slot), timer);
    tiered->count--;
    tiered->work++;
}

void tiered_add(Tiered *tiered, Timer *timer, int64_t due_ms, int64_t now_ms) {
    tiered->tick = tiered_hand(tiered, now_ms);
    arm(tiered, timer, due_ms);
    EMIT(tiered->host->events, timer_add, .timer = TIMER_TIERED, .key = sds_bytes(timer->name),
         .live = timer, .due_ms = due_ms, .level = timer->level + 1U, .slot = timer->slot,
         .laps = 0);
}

void tiered_move(Tiered *tiered, Timer *timer, int64_t due_ms) {
    take_out(tiered, timer);
    arm(tiered, timer, due_ms);
    EMIT(tiered->host->events, timer_move, .timer = TIMER_TIERED, .key = sds_bytes(timer->name),
         .live = timer, .due_ms = due_ms, .level = timer->level + 1U, .slot = timer->slot,
         .laps = 0);
}

void tiered_cancel(Tiered *tiered, Timer *timer) {
    EMIT(tiered->host->events, timer_cancel, .timer = TIMER_TIERED, .key = sds_bytes(timer->name),
         .live = timer, .slot = timer->slot);
    take_out(tiered, timer);
}

int64_t tiered_hand(const Tiered *tiered, int64_t now_ms) {
    return tiered->count == 0 ? now_ms / tiered->tick_ms : tiered->tick;
}

int64_t tiered_alarm_ms(const Tiered *tiered) {
    return tiered->count == 0 ? NEVER : (tiered->tick + 1) * tiered->tick_ms;
}

/* Counts the timers first, because one that is still beyond the top wheel goes back in this list.
 */
static void move_down(Tiered *tiered, size_t level, size_t slot) {
    TimerList *const list = list_at(tiered, level, slot);
    tiered->work++;
    for (size_t left = list->count; left > 0; left--) {
        Timer *const timer = list->first;
        timer_list_remove(list, timer);
        put_in(tiered, timer, timer_tick(timer, tiered->tick_ms, tiered->tick - 1));
        tiered->work++;
        if (timer->level < level) {
            EMIT(tiered->host->events, tiered_descend, .key = sds_bytes(timer->name), .live = timer,
                 .due_ms = timer->due_ms, .from = level + 1, .level = timer->level + 1U,
                 .slot = timer->slot);
        }
    }
}

void tiered_wake(Tiered *tiered) {
    const int64_t base = (int64_t)tiered->slot_count;
    const int64_t tick = ++tiered->tick;
    /* A hand moves when all the digits below it roll over to 0. Go from the top, so that a timer
     * due this very tick reaches the lowest wheel in time. */
    for (size_t level = tiered->level_count; level > 0; level--) {
        const int64_t span = tiered_span(tiered, level);
        if (tick % span == 0) {
            move_down(tiered, level,
                      level < tiered->level_count ? (size_t)(tick / span % base) : 0);
        }
    }
    /* Everything in this slot is due. No timer sits out laps, and none moved more than once a
     * level. */
    const TimerList *const due = list_at(tiered, 0, (size_t)(tick % base));
    tiered->work++;
    while (due->first != NULL) {
        Timer *const timer = due->first;
        timer_fire(tiered->host, TIMER_TIERED, timer, tick * tiered->tick_ms);
        take_out(tiered, timer);
        tiered->host->done(tiered->host, TIMER_TIERED, timer);
    }
}

/* A timer is next moved, or fired, when the digits below its level have all come to 0. */
int64_t tiered_quiet_until_ms(const Tiered *tiered) {
    int64_t first = NEVER / tiered->tick_ms;
    for (size_t i = 0; i <= tiered->level_count * tiered->slot_count; i++) {
        for (const Timer *timer = tiered->slots[i].first; timer != NULL; timer = timer->next) {
            const int64_t due = timer_tick(timer, tiered->tick_ms, tiered->tick);
            const int64_t moves = due - due % tiered_span(tiered, timer->level);
            first = moves < first ? moves : first;
        }
    }
    return first * tiered->tick_ms;
}

void tiered_leap(Tiered *tiered, int64_t to_ms) {
    const int64_t from = tiered->tick;
    if (tiered_alarm_ms(tiered) > to_ms) {
        return;
    }
    tiered->tick = to_ms / tiered->tick_ms;
    for (size_t level = 0; level <= tiered->level_count; level++) {
        const int64_t span = tiered_span(tiered, level);
        const size_t put_back = level == tiered->level_count ? list_at(tiered, level, 0)->count : 0;
        tiered->work += (tiered->tick / span - from / span) * (int64_t)(1 + put_back);
    }
}
