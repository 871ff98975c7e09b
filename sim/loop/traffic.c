/* Requests come in small batches, and the database works through its queue in order. */
#include "loop/traffic.h"

#include "strings/lines.h"

#include <stdio.h>
#include <string.h>

enum {
    TICK_MS = 10,
    PATIENCE_MS = 100,
    SLICES_PER_SECOND = 1000 / SLICE_MS
};

static size_t queue_room(const Traffic *t) {
    return 2 * (size_t)t->plan.of[TRAFFIC_CAPACITY];
}

void traffic_stop(World *world) {
    Traffic *const t = &world->traffic;
    if (t->session != NULL) {
        engine_disconnect(&world->engine, t->session);
        pool_free(&world->scratch, t->queue, queue_room(t) * sizeof(Query));
    }
    t->session = NULL;
}

/* A change of plan carries the plot on, so that before and after can be seen together. */
void traffic_start(World *world, TrafficPlan plan) {
    Traffic *const t = &world->traffic;
    if (t->session == NULL && plan.of[TRAFFIC_RATE] > 0) {
        *t = (Traffic){.random = {(uint64_t)world->options.seed},
                       .next_ms = world_ms(world),
                       .started_ms = world_ms(world)};
    }
    traffic_stop(world);
    if (plan.of[TRAFFIC_RATE] > 0) {
        t->plan = plan;
        t->session = engine_connect(&world->engine, bytes_of("app"));
        t->queue = pool_alloc(&world->scratch, queue_room(t) * sizeof(Query));
        t->queue_first = t->queued = 0;
    }
    EMIT(world_events(world), traffic, .rate = (size_t)plan.of[TRAFFIC_RATE],
         .keys = (size_t)plan.of[TRAFFIC_KEYS], .capacity = (size_t)plan.of[TRAFFIC_CAPACITY]);
}

int64_t traffic_alarm_ms(const Traffic *traffic) {
    return traffic->session == NULL ? NEVER : traffic->next_ms;
}

/* Sends "before<item> after", and returns whether the reply starts with `sign`. */
static bool ask(World *world, const char *before, int64_t item, const char *after,
                const char *sign) {
    Buffer text = {.pool = &world->scratch};
    Words words = {.pool = &world->scratch};
    buffer_format(&text, "%s%lld %s", before, (long long)item, after);
    words_split(&words, buffer_bytes(&text), &(Problem){0});
    text.length = 0;
    engine_execute(&world->engine, world->traffic.session, words.at, words.count, &text);
    const bool is_so = line_starts_with(buffer_bytes(&text), sign);
    buffer_release(&text);
    words_release(&words);
    return is_so;
}

static void query(Traffic *t, Load *load, int64_t item, bool fills) {
    load->queries++;
    if (t->queued == queue_room(t)) {
        load->refused++;
        return;
    }
    const int64_t soonest_us = (t->next_ms + t->plan.of[TRAFFIC_LATENCY]) * 1000;
    const int64_t in_turn_us =
        t->queued == 0 ? 0
                       : t->queue[(t->queue_first + t->queued - 1) % queue_room(t)].done_us +
                             1000000 / t->plan.of[TRAFFIC_CAPACITY];
    t->queue[(t->queue_first + t->queued++) % queue_room(t)] =
        (Query){item, in_turn_us > soonest_us ? in_turn_us : soonest_us, fills};
}

static void make_request(World *world, Load *load) {
    Traffic *const t = &world->traffic;
    const int64_t *const knobs = t->plan.of;
    const int64_t luck = (int64_t)random_below(&t->random, 100);
    const bool exists = luck >= knobs[TRAFFIC_MISSING];
    const int64_t any =
        1 + (int64_t)random_below(&t->random, exists ? (uint64_t)knobs[TRAFFIC_KEYS] : 1000000000);
    const int64_t usual = exists ? any : knobs[TRAFFIC_KEYS] + any;
    const int64_t item = exists && luck >= 100 - knobs[TRAFFIC_HOT] ? 1 : usual;
    load->requests++;
    if (world_ms(world) - t->next_ms > PATIENCE_MS) {
        load->timed_out++;
        query(t, load, item, false);
    } else if (knobs[TRAFFIC_BLOOM] != 0 && ask(world, "BF.EXISTS items item:", item, "", ":0")) {
        load->filtered++;
    } else if (!ask(world, "GET item:", item, "", "$-1")) {
        load->hits++;
    } else if (knobs[TRAFFIC_LOCK] != 0 && !ask(world, "SET lock:", item, "1 NX EX 5", "+OK")) {
        load->waited++;
    } else {
        query(t, load, item, exists);
    }
}

static void fill_cache(World *world) {
    Traffic *const t = &world->traffic;
    const int64_t *const knobs = t->plan.of;
    for (; t->queued > 0 && t->queue[t->queue_first].done_us <= t->next_ms * 1000; t->queued--) {
        const Query done = t->queue[t->queue_first];
        t->queue_first = (t->queue_first + 1) % queue_room(t);
        char options[40];
        const int64_t ttl_ms =
            knobs[TRAFFIC_TTL] +
            (int64_t)random_below(&t->random, (uint64_t)knobs[TRAFFIC_JITTER] + 1);
        (void)snprintf(options, sizeof options, "row PX %lld", (long long)ttl_ms);
        if (done.fills) {
            ask(world, "SET item:", done.item, options, "+");
        }
        if (done.fills && knobs[TRAFFIC_LOCK] != 0) {
            ask(world, "DEL lock:", done.item, "", ":");
        }
    }
}

size_t traffic_complete_slices(const Traffic *t) {
    return (size_t)(t->next_ms - t->started_ms) / SLICE_MS;
}

Load traffic_second_before(const Traffic *t, size_t complete) {
    Load sum = {0};
    for (size_t back = 1; back <= SLICES_PER_SECOND && back <= complete; back++) {
        const Load *const part = &t->slices[(complete - back) % SLICES_KEPT];
        sum = (Load){sum.requests + part->requests,   sum.hits + part->hits,
                     sum.filtered + part->filtered,   sum.waited + part->waited,
                     sum.timed_out + part->timed_out, sum.queries + part->queries,
                     sum.refused + part->refused};
    }
    return sum;
}

Load traffic_last_second(const Traffic *t) {
    return traffic_second_before(t, traffic_complete_slices(t));
}

void traffic_wake(World *world) {
    Traffic *const t = &world->traffic;
    const int64_t elapsed_ms = t->next_ms - t->started_ms;
    const int64_t rate = t->plan.of[TRAFFIC_RATE];
    if (elapsed_ms % SLICE_MS == 0) {
        t->slices[t->slice_count++ % SLICES_KEPT] = (Load){0};
    }
    t->is_running = true;
    fill_cache(world);
    for (int64_t due =
             (elapsed_ms % 1000 + TICK_MS) * rate / 1000 - elapsed_ms % 1000 * rate / 1000;
         due > 0; due--) {
        make_request(world, &t->slices[(t->slice_count - 1) % SLICES_KEPT]);
    }
    engine_before_sleep(&world->engine);
    t->is_running = false;
    t->next_ms += TICK_MS;
    if ((elapsed_ms + TICK_MS) % 1000 == 0) {
        const Load second = traffic_last_second(t);
        const size_t capacity = (size_t)t->plan.of[TRAFFIC_CAPACITY];
        const bool turned = t->was_overloaded != (second.queries > capacity);
        t->was_overloaded = second.queries > capacity;
        EMIT(world_events(world), cache_second, .requests = second.requests, .hits = second.hits,
             .waited = second.waited, .filtered = second.filtered, .queries = second.queries,
             .capacity = capacity, .overloaded = t->was_overloaded, .turned = turned);
    }
}
