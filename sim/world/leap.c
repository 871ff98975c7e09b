/* When to leap, and how far. */
#include "world/leap.h"

#include "loop/network.h"
#include "loop/traffic.h"
#include "world/quiet_ticks.h"

enum {
    WHOLE_WAIT_MS = 10 * 60 * 1000, /* a wait up to this long keeps every step */
    OPENING_MS = 60 * 1000,         /* and a longer one keeps those of its start */
    LANDING_TICKS = 2,              /* are run before whatever comes next, for its picture */
    SHORTEST_TICKS = 20
};

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* When something may next happen. */
static int64_t horizon_ms(World *world, int64_t until_ns) {
    const int64_t epoch_ms = clock_unix_ms(&world->engine.ctx.clock) - world_ms(world);
    const int64_t engine_ms = quiet_ticks_end_ms(&world->engine) - epoch_ms;
    if (engine_ms <= world_ms(world)) {
        return engine_ms;
    }
    return least(least(engine_ms, shadow_quiet_until_ms(&world->shadow)),
                 least(until_ns, network_next_ns(world)) / NS_PER_MS);
}

/* An idle cron's ticks are not run at all: see background.c. */
static bool leap_to(World *world, int64_t to_ms) {
    Engine *const engine = &world->engine;
    if (!engine_is_idle(engine)) {
        const int64_t period_ms = engine_cron_period_ms(engine);
        const int64_t ticks = (to_ms - world->next_cron_ms) / period_ms + 1;
        Sampled sampled = {0, 0};
        if (!quiet_ticks_run(engine, ticks, &sampled)) {
            return false;
        }
        world->next_cron_ms += ticks * period_ms;
        if (world->options.detail == EVENTS_ALL) { /* no other world keeps score */
            world->shadow.scores[RIVAL_SWEEP].work += sampled.keys;
            world->field_costs.total.work += sampled.hashes;
        }
    }
    shadow_leap(&world->shadow, to_ms);
    engine->ctx.clock.now_ns = to_ms * NS_PER_MS;
    return true;
}

bool leap_turn(World *world, int64_t until_ns) {
    const Engine *const engine = &world->engine;
    const int64_t now_ms = world_ms(world);
    const int64_t from_ms = world->progress.current.from_ns / NS_PER_MS;
    int64_t *const look_ms = &world->progress.current.next_look_ms;
    bool *const is_leaping = &world->progress.current.is_leaping;
    *is_leaping = false;
    if (until_ns / NS_PER_MS - from_ms <= WHOLE_WAIT_MS || now_ms - from_ms < OPENING_MS ||
        now_ms < *look_ms || now_ms >= world->next_cron_ms ||
        traffic_alarm_ms(&world->traffic) != NEVER || !engine_only_watches(engine)) {
        return false;
    }
    /* A look reads every deadline, so after one that fails the sweep is left to do as much. */
    const int64_t period_ms = engine_cron_period_ms(engine);
    *look_ms = now_ms + (SHORTEST_TICKS + quiet_ticks_per_lap(engine)) * period_ms;
    const int64_t landing_ms = horizon_ms(world, until_ns) - LANDING_TICKS * period_ms;
    if (landing_ms < *look_ms) {
        return false;
    }
    const int64_t ticks = least((landing_ms - now_ms) / period_ms, quiet_ticks_most(engine));
    if (!leap_to(world, now_ms + ticks * period_ms)) {
        *look_ms = landing_ms;
        return false;
    }
    *is_leaping = ticks == quiet_ticks_most(engine);
    *look_ms = *is_leaping ? 0 : landing_ms + SHORTEST_TICKS * period_ms;
    return true;
}
