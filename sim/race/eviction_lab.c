/* Playing the requests against the engine, and against the list that Redis declines to keep. */
#include "race/eviction_lab.h"

#include "engine.h"
#include "host/host_memory.h"

#include <stdlib.h>
#include <string.h>

Entrant lab_entrant(size_t index) {
    static const Entrant ENTRANTS[LAB_ENTRANTS] = {
        {POLICY_NO_EVICTION, 0},  {POLICY_ALL_LRU, 1},   {POLICY_ALL_LRU, 3},
        {POLICY_ALL_LRU, 5},      {POLICY_ALL_LRU, 10},  {POLICY_ALL_LFU, 1},
        {POLICY_ALL_LFU, 3},      {POLICY_ALL_LFU, 5},   {POLICY_ALL_LFU, 10},
        {POLICY_VOLATILE_TTL, 5}, {POLICY_ALL_RANDOM, 0}};
    return ENTRANTS[index];
}

const char *entrant_name(Entrant entrant) {
    return entrant.policy == POLICY_NO_EVICTION ? "exact-lru" : POLICY_NAMES[entrant.policy];
}

LabPlan lab_plan_new(void) {
    return (LabPlan){profile_default(), 1, 20000, 30};
}

Demand lab_demand(const LabPlan *plan, DemandKind kind) {
    return demand_new(kind, plan->keys, plan->seconds * LAB_RATE, plan->seed);
}

typedef struct {
    size_t newer, older;
    bool is_held;
} Link;

static void unlink_key(Link *links, size_t key) {
    links[links[key].newer].older = links[key].older;
    links[links[key].older].newer = links[key].newer;
    links[key].is_held = false;
}

/* The list is a ring through one extra link, whose `older` is the newest key. */
static size_t exact_hits(Demand demand, size_t room) {
    const size_t end = demand_limit(&demand);
    Link *const links = must(calloc(end + 1, sizeof *links));
    size_t hits = 0;
    links[end] = (Link){end, end, false};
    for (size_t i = 0; i < demand.requests; i++) {
        const size_t key = demand_next(&demand);
        if (links[key].is_held) {
            hits++;
            unlink_key(links, key);
        } else if (room == 0) {
            unlink_key(links, links[end].newer);
        } else {
            room--;
        }
        links[key] = (Link){end, links[end].older, true};
        links[links[end].older].newer = key;
        links[end].older = key;
    }
    free(links);
    return hits;
}

typedef struct {
    Engine engine;
    Session *session;
    Buffer reply;
    bool sets_deadlines;
} Bench;

/* Returns whether it was a hit. */
static bool request(Bench *bench, size_t number) {
    static const char VALUE[LAB_VALUE_BYTES] = {0};
    Digits digits;
    const Bytes key = integer_text((int64_t)number, &digits);
    bench->reply.length = 0;
    engine_execute(&bench->engine, bench->session, (const Bytes[]){bytes_of("GET"), key}, 2,
                   &bench->reply);
    const bool is_hit = bench->reply.data[1] != '-';
    if (!is_hit) {
        engine_execute(
            &bench->engine, bench->session,
            (const Bytes[]){
                bytes_of("SET"), key, {VALUE, sizeof VALUE}, bytes_of("EX"), bytes_of("86400")},
            bench->sets_deadlines ? 5 : 3, &bench->reply);
    }
    return is_hit;
}

static size_t engine_hits(const LabPlan *plan, Demand demand, Entrant entrant, Arena *arena) {
    Pool scratch = {.arena = arena};
    Bench *const bench = pool_alloc(&scratch, sizeof *bench);
    Context *const ctx = &bench->engine.ctx;
    engine_init(&bench->engine, arena, plan->profile, plan->seed);
    bench->session = engine_connect(&bench->engine, bytes_of("lab"));
    bench->reply = (Buffer){.pool = &scratch};
    bench->sets_deadlines = policy_is_volatile(entrant.policy);
    /* maxmemory is what that many keys turn out to need. */
    for (size_t key = 0; key < plan->keys / LAB_KEYS_PER_SLOT; key++) {
        request(bench, key);
    }
    ctx->settings.of[SETTING_MAXMEMORY] = (int64_t)context_used_memory(ctx);
    ctx->settings.of[SETTING_POLICY] = entrant.policy;
    ctx->settings.of[SETTING_SAMPLES] = (int64_t)entrant.samples;
    db_clear(ctx, bench->engine.dbs);
    size_t hits = 0;
    for (size_t i = 0; i < demand.requests; i++) {
        ctx->clock.now_ns = (int64_t)i * (1000 * NS_PER_MS / LAB_RATE);
        hits += request(bench, demand_next(&demand)) ? 1 : 0;
    }
    return hits;
}

double lab_hit_rate(const LabPlan *plan, DemandKind kind, Entrant entrant) {
    const Demand demand = lab_demand(plan, kind);
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    const size_t hits = entrant.policy == POLICY_NO_EVICTION
                            ? exact_hits(demand, plan->keys / LAB_KEYS_PER_SLOT)
                            : engine_hits(plan, demand, entrant, &arena);
    arena_reset(&arena);
    return 100 * (double)hits / (double)demand.requests;
}
