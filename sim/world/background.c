/* Choosing the next turn. */
#include "world/background.h"

#include "loop/network.h"
#include "loop/traffic.h"
#include "persistence/persistence.h"
#include "world/request.h"

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

void background_pass_time(World *world, int64_t ns) {
    Clock *const clock = &world->engine.ctx.clock;
    clock->now_ns = ns > clock->now_ns ? ns : clock->now_ns;
}

/* Only a command can give an idle cron work again, so its ticks until then may as well have been.
 */
static void skip_idle_ticks(World *world, int64_t until_ms) {
    if (world->next_cron_ms > until_ms || !engine_is_idle(&world->engine)) {
        return;
    }
    const int64_t save_in_ms =
        persistence_next_save_ms(&world->engine) - clock_unix_ms(&world->engine.ctx.clock);
    until_ms = world_ms(world) + least(until_ms - world_ms(world), save_in_ms - 1);
    if (world->next_cron_ms <= until_ms) {
        const int64_t period_ms = engine_cron_period_ms(&world->engine);
        world->next_cron_ms += ((until_ms - world->next_cron_ms) / period_ms + 1) * period_ms;
    }
}

static void run_cron(World *world) {
    engine_cron(&world->engine);
    world->next_cron_ms = world_ms(world) + engine_cron_period_ms(&world->engine);
    engine_before_sleep(&world->engine);
}

/* The loop does not sleep while eviction is unfinished. Real clients' time is the wall's, which
 * work does not move, so there the bout's length is let pass. */
static void carry_on_evicting(World *world, int64_t until_ns) {
    const Clock before = world->engine.ctx.clock;
    engine_before_sleep(&world->engine);
    background_pass_time(
        world, least(before.now_ns + world->engine.ctx.clock.busy_ns - before.busy_ns, until_ns));
    request_deliver_late(world);
}

bool background_turn(World *world, int64_t until_ns) {
    const int64_t network_ns = network_next_ns(world);
    const int64_t until_ms = least(until_ns, network_ns) / NS_PER_MS;
    const int64_t alarm_ms = shadow_alarm_ms(&world->shadow);
    const int64_t traffic_ms = traffic_alarm_ms(&world->traffic);
    skip_idle_ticks(world, least(least(alarm_ms, traffic_ms), until_ms));
    const int64_t next_ms = least(least(alarm_ms, traffic_ms), world->next_cron_ms);
    if (world->engine.eviction.is_unfinished && next_ms > world_ms(world) &&
        world->engine.ctx.clock.now_ns < least(until_ns, network_ns)) {
        carry_on_evicting(world, least(until_ns, network_ns));
        return true;
    }
    if (next_ms > until_ms && network_ns > until_ns) {
        return false;
    }
    background_pass_time(world, next_ms > until_ms ? network_ns : next_ms * NS_PER_MS);
    if (next_ms > until_ms) {
        network_turn(world);
    } else if (next_ms == alarm_ms) {
        shadow_wake(&world->shadow);
    } else if (next_ms == world->next_cron_ms) {
        run_cron(world);
    } else {
        traffic_wake(world);
    }
    request_deliver_late(world);
    return true;
}
