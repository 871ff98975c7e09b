/* Plays the workload against one strategy, and keeps its score by listening to its engine. */
#include "race/contestant.h"

#include "host/host_memory.h"
#include "race/strategies.h"
#include "types/string_value.h"

#include <stdlib.h>

#ifndef KEYSTEP_ARENA_MODE
#define KEYSTEP_ARENA_MODE ARENA_REGION
#endif

enum {
    /* Far more than is ever used, even with every outgrown table still lying in the arena. */
    ARENA_BYTES_PER_KEY = 400,
    ARENA_SPARE_BYTES = 32 << 20
};

int64_t contestant_ms(const Contestant *c) {
    return clock_ms(&c->engine.ctx.clock);
}

static void hold(Contestant *c, int64_t due_ms, int change) {
    tally_hold(&c->tally, due_ms, change, c->plan.knobs[KNOB_DURATION]);
}

/* A key is named by its number. The engine's deadline is the last millisecond in which it lives. */
static int64_t due_ms_of(int64_t deadline_ms) {
    return deadline_ms - CLOCK_START_UNIX_MS + 1;
}

static void hear(void *listener, const Event *event) {
    Contestant *const c = listener;
    if (event->kind == EVENT_EXPIRE_SAMPLE) {
        c->tally.work[WORK_EXPIRE]++;
    } else if (event->kind == EVENT_CYCLE_END) {
        c->cycle_us = event->cycle_end.spent_us;
    } else if (event->kind == EVENT_EXPIRE_DELETE) {
        const int64_t late_ms = event->expire_delete.late_ms - 1;
        hold(c, contestant_ms(c) - late_ms, -1);
        tally_free(&c->tally, late_ms);
        int64_t key = 0;
        if (event->expire_delete.by == EXPIRED_LAZY &&
            integer_parse(event->expire_delete.key, &key)) {
            c->tally.freed_by_reads++;
            c->tally.work[WORK_CANCEL] += strategy_disarm(c, (uint32_t)key);
        }
    }
}

static void act(Contestant *c, KeyAction action) {
    Context *const ctx = &c->engine.ctx;
    Db *const db = &c->engine.dbs[0];
    Digits digits;
    const Bytes key = integer_text(action.key, &digits);
    const bool exists =
        expire_lookup(ctx, &c->engine.ledger, db, key, clock_unix_ms(&ctx->clock)) != NULL;
    if (exists && action.kind != KEY_IS_READ) {
        hold(c, due_ms_of(db_peek_deadline(ctx, db, key)), -1);
    }
    if (exists && action.kind == KEY_IS_DELETED) {
        c->tally.work[WORK_CANCEL] += strategy_disarm(c, action.key);
        ledger_delete(ctx, &c->engine.ledger, db, key, SETTING_LAZY_EXPIRE);
    } else if (action.kind == KEY_IS_SET) {
        if (!exists) {
            db_add(ctx, db, key, string_new_integer(ctx, action.key));
        }
        db_set_deadline(ctx, db, key, CLOCK_START_UNIX_MS + action.due_ms - 1);
        hold(c, action.due_ms, 1);
        const Sds *const name =
            c->strategy < STRATEGY_HEAP ? NULL : table_peek(ctx, &db->keys, key).entry->key;
        c->tally.work[exists ? WORK_MOVE : WORK_SET] +=
            strategy_arm(c, action.key, name, action.due_ms);
    }
}

static void take_sample(Contestant *c) {
    Tally *const tally = &c->tally;
    const Db *const db = &c->engine.dbs[0];
    const size_t count = table_count(&db->expires);
    const Sizes *const sizes = &c->engine.ctx.profile->sizes;
    const size_t extra = strategy_bytes(c);
    /* The tables are left out of what a dead key holds, since freeing it would not shrink them. */
    const size_t tables = (table_buckets(&db->keys) + table_buckets(&db->expires)) * sizes->bucket +
                          ebuckets_bytes(&c->ebuckets) + volatile_bytes(&c->windows);
    tally_sample(tally,
                 count == 0 ? 0 : (double)(c->engine.ctx.memory.used - tables) / (double)count);
    if ((int64_t)count > tally->most_deadlines) {
        tally->most_deadlines = (int64_t)count;
        tally->bytes_per_deadline =
            (double)(sizes->entry + sizes->bucket) + (double)extra / (double)count;
    }
}

/* At the same instant a strategy wakes first, so that no client finds a key that was about to go.
 */
static bool run_until(Contestant *c, int64_t until_ms, const volatile sig_atomic_t *stop) {
    Clock *const clock = &c->engine.ctx.clock;
    while (stop == NULL || *stop == 0) {
        const int64_t alarm_ms = strategy_alarm_ms(c);
        const int64_t action_ms = workload_next_ms(&c->workload);
        const int64_t next_ms = alarm_ms < action_ms ? alarm_ms : action_ms;
        clock->now_ns = (next_ms < until_ms ? next_ms : until_ms) * NS_PER_MS;
        if (next_ms > until_ms) {
            take_sample(c);
            return true;
        }
        if (alarm_ms <= action_ms) {
            strategy_wake(c);
        } else {
            act(c, workload_take(&c->workload));
        }
        strategy_before_sleep(c);
    }
    return false;
}

static const Profile *profile_for(Strategy strategy, const RacePlan *plan) {
    if (strategy == STRATEGY_SWEEP_RANDOM) {
        return profile_named(bytes_of("3.0"));
    }
    return plan->profile->sweep == SWEEP_AT_RANDOM ? profile_default() : plan->profile;
}

Contestant *contestant_new(Strategy strategy, const RacePlan *plan) {
    const int64_t *const knobs = plan->knobs;
    const ArenaMode mode = KEYSTEP_ARENA_MODE;
    const size_t limit = (size_t)knobs[KNOB_KEYS] * ARENA_BYTES_PER_KEY + ARENA_SPARE_BYTES;
    Contestant *const c = must(calloc(1, sizeof *c));
    c->strategy = strategy;
    c->plan = *plan;
    c->workload = workload_new(
        (WorkloadPlan){plan->workload, knobs[KNOB_KEYS], knobs[KNOB_DURATION], plan->seed,
                       knobs[KNOB_READ_RATE], plan->recorded, plan->recorded_count});
    c->tally.interval_ms = sample_interval_ms(knobs[KNOB_DURATION]);
    c->arena = must(malloc(mode == ARENA_REGION ? limit : sizeof(Arena)));
    arena_init(c->arena, mode, limit);
    c->timer_memory.arena = c->arena;
    engine_init(&c->engine, c->arena, profile_for(strategy, plan), (uint64_t)plan->seed);
    Context *const ctx = &c->engine.ctx;
    ctx->events = (EventSink){hear, c};
    ctx->clock.wall_start_ms = CLOCK_START_UNIX_MS;
    ctx->settings.of[SETTING_SAVE] = 0; /* a fork would be no part of the comparison */
    ctx->settings.of[SETTING_HZ] = knobs[KNOB_HZ];
    ctx->settings.of[SETTING_EXPIRE_EFFORT] = knobs[KNOB_EFFORT];
    strategy_start(c);
    run_until(c, 0, NULL);
    return c;
}

void contestant_free(Contestant *c) {
    if (c != NULL) {
        arena_reset(c->arena);
        free(c->arena);
        free(c);
    }
}

bool contestant_is_done(const Contestant *c) {
    return (int64_t)(c->tally.sample_count - 1) * c->tally.interval_ms >=
           c->plan.knobs[KNOB_DURATION];
}

bool contestant_step(Contestant *c, const volatile sig_atomic_t *stop) {
    const int64_t sample_ms = (int64_t)c->tally.sample_count * c->tally.interval_ms;
    const int64_t end_ms = c->plan.knobs[KNOB_DURATION];
    return !contestant_is_done(c) && run_until(c, sample_ms < end_ms ? sample_ms : end_ms, stop);
}
