/* The two sweeps are the engine's own cron, under the profile that has each. */
#include "race/strategies.h"

#include "race/field_timers.h"
#include "structures/table.h"

const char *const STRATEGY_NAMES[STRATEGY_COUNT] = {"lazy",      "sweep-random", "sweep-cursor",
                                                    "full-scan", "heap",         "wheel",
                                                    "tiered",    "ebuckets",     "windows"};

static bool is_sweep(const Contestant *c) {
    return c->strategy == STRATEGY_SWEEP_RANDOM || c->strategy == STRATEGY_SWEEP_CURSOR;
}

static void done(TimerHost *host, TimerKind kind, Timer *timer) {
    Contestant *const c = (Contestant *)host;
    const Bytes key = sds_bytes(timer->name);
    (void)kind;
    timer->name = NULL;
    expire_key(&c->engine.ctx, &c->engine.ledger, &c->engine.dbs[0], key, EXPIRED_ACTIVE,
               contestant_ms(c) - timer->due_ms + 1);
}

void strategy_start(Contestant *c) {
    const int64_t *const knobs = c->plan.knobs;
    c->host = (TimerHost){&c->timer_memory, {NULL, NULL}, NULL, done};
    c->next_wake_ms = is_sweep(c) || has_field_timer(c) ? engine_cron_period_ms(&c->engine)
                                                        : knobs[KNOB_SCAN_PERIOD];
    if (has_field_timer(c)) {
        c->items = pool_alloc_zeroed(&c->timer_memory, (size_t)knobs[KNOB_KEYS] * sizeof(Expiring));
    } else if (c->strategy >= STRATEGY_HEAP) {
        c->timers = pool_alloc_zeroed(&c->timer_memory, (size_t)knobs[KNOB_KEYS] * sizeof(Timer));
    }
    if (c->strategy == STRATEGY_HEAP) {
        heap_init(&c->heap, &c->host);
    } else if (c->strategy == STRATEGY_WHEEL) {
        wheel_init(&c->wheel, &c->host, (size_t)knobs[KNOB_SLOTS], knobs[KNOB_TICK]);
    } else if (c->strategy == STRATEGY_TIERED) {
        tiered_init(&c->tiered, &c->host, (size_t)knobs[KNOB_LEVELS], (size_t)knobs[KNOB_SLOTS],
                    knobs[KNOB_TICK]);
    }
}

static int64_t timer_work(const Contestant *c) {
    return c->heap.work + c->wheel.work + c->tiered.work +
           (int64_t)(c->ebuckets.touched + c->windows.touched);
}

int64_t strategy_disarm(Contestant *c, uint32_t key) {
    Timer *const timer = c->timers == NULL ? NULL : &c->timers[key];
    const int64_t before = timer_work(c);
    if (has_field_timer(c)) {
        field_timer_disarm(c, key);
    }
    if (timer == NULL || timer->name == NULL) {
        return timer_work(c) - before;
    }
    if (c->strategy == STRATEGY_HEAP) {
        heap_cancel(&c->heap, timer);
    } else if (c->strategy == STRATEGY_WHEEL) {
        wheel_cancel(&c->wheel, timer);
    } else {
        tiered_cancel(&c->tiered, timer);
    }
    timer->name = NULL;
    return timer_work(c) - before;
}

int64_t strategy_arm(Contestant *c, uint32_t key, const Sds *name, int64_t due_ms) {
    const int64_t before = timer_work(c);
    if (has_field_timer(c)) {
        field_timer_arm(c, key, name, due_ms);
    }
    if (c->timers == NULL) {
        return timer_work(c) - before;
    }
    Timer *const timer = &c->timers[key];
    const bool moves = timer->name != NULL;
    timer->name = name;
    if (c->strategy == STRATEGY_HEAP) {
        (moves ? heap_move : heap_add)(&c->heap, timer, due_ms);
    } else if (c->strategy == STRATEGY_WHEEL) {
        moves ? wheel_move(&c->wheel, timer, due_ms)
              : wheel_add(&c->wheel, timer, due_ms, contestant_ms(c));
    } else {
        moves ? tiered_move(&c->tiered, timer, due_ms)
              : tiered_add(&c->tiered, timer, due_ms, contestant_ms(c));
    }
    return timer_work(c) - before;
}

int64_t strategy_alarm_ms(const Contestant *c) {
    switch (c->strategy) {
    case STRATEGY_LAZY:
        return NEVER;
    case STRATEGY_HEAP:
        return c->heap.alarm_ms;
    case STRATEGY_WHEEL:
        return wheel_alarm_ms(&c->wheel);
    case STRATEGY_TIERED:
        return tiered_alarm_ms(&c->tiered);
    default:
        return c->next_wake_ms;
    }
}

static void scan_everything(Contestant *c) {
    Context *const ctx = &c->engine.ctx;
    Db *const db = &c->engine.dbs[0];
    const int64_t now_ms = clock_unix_ms(&ctx->clock);
    c->tally.work[WORK_EXPIRE] += (int64_t)table_count(&db->expires);
    clock_spend(&ctx->clock, COST_KEY_VISITED, table_count(&db->expires));
    table_pause(&db->expires); /* a rehash step would move keys past the walk */
    TableWalk walk = {.table = &db->expires};
    for (const TableEntry *entry = table_walk_next(&walk); entry != NULL;) {
        const TableEntry current = *entry;
        entry = table_walk_next(&walk);
        if (deadline_has_passed(current.value.deadline_ms, now_ms)) {
            expire_key(ctx, &c->engine.ledger, db, sds_bytes(current.key), EXPIRED_ACTIVE,
                       now_ms - current.value.deadline_ms);
        }
    }
    table_resume(&db->expires);
    table_shrink_if_sparse(ctx, &db->expires);
}

static void wake_timers(Contestant *c) {
    const int64_t before = timer_work(c);
    if (c->strategy == STRATEGY_HEAP) {
        heap_wake(&c->heap);
    } else if (c->strategy == STRATEGY_WHEEL) {
        wheel_wake(&c->wheel);
    } else {
        tiered_wake(&c->tiered);
    }
    const int64_t touches = timer_work(c) - before;
    c->tally.work[WORK_EXPIRE] += touches;
    /* A heap compares neighbours in an array. A wheel follows a pointer to each timer, as a scan
     * does to each key. */
    clock_spend(&c->engine.ctx.clock,
                c->strategy == STRATEGY_HEAP ? COST_ELEMENT_VISITED : COST_KEY_VISITED,
                (size_t)touches);
}

void strategy_wake(Contestant *c) {
    const int64_t before_us = clock_busy_us(&c->engine.ctx.clock);
    if (is_sweep(c)) {
        /* Cron also rehashes, which has nothing to do with how keys expire. */
        c->cycle_us = 0;
        engine_cron(&c->engine);
        c->next_wake_ms += engine_cron_period_ms(&c->engine);
        tally_pause(&c->tally, c->cycle_us);
        return;
    }
    if (c->strategy == STRATEGY_FULL_SCAN) {
        scan_everything(c);
        c->next_wake_ms += c->plan.knobs[KNOB_SCAN_PERIOD];
    } else if (has_field_timer(c)) { /* the structures charge their own time */
        const int64_t before = timer_work(c);
        field_timer_wake(c);
        c->tally.work[WORK_EXPIRE] += timer_work(c) - before;
        c->next_wake_ms += engine_cron_period_ms(&c->engine);
    } else {
        wake_timers(c);
    }
    tally_pause(&c->tally, clock_busy_us(&c->engine.ctx.clock) - before_us);
}

void strategy_before_sleep(Contestant *c) {
    const int64_t before_ns = c->engine.ctx.clock.busy_ns;
    if (is_sweep(c)) {
        engine_before_sleep(&c->engine);
    }
    if (c->engine.ctx.clock.busy_ns > before_ns) {
        tally_pause(&c->tally, (c->engine.ctx.clock.busy_ns - before_ns) / NS_PER_US);
    }
}

size_t strategy_bytes(const Contestant *c) {
    const size_t slots = c->wheel.slot_count + c->tiered.slot_count * c->tiered.level_count;
    return c->heap.count * HEAP_BYTES_PER_TIMER + (c->wheel.count + c->tiered.count) * TIMER_BYTES +
           slots * TIMER_LIST_BYTES + field_timer_bytes(c);
}
