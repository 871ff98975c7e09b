/* The eviction lab's hit rates beside a real server's, which is sent the same requests at the same
 * pace. One server for each entrant runs at once, so that a workload takes its own length of time.
 */
#include "bench/stopwatch.h"
#include "oracle/replies.h"
#include "oracle/server.h"
#include "race/eviction_lab.h"

#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    RIVALS = 3
};
static const Entrant ENTRANTS[RIVALS] = {
    {POLICY_ALL_LRU, 5}, {POLICY_ALL_LFU, 5}, {POLICY_ALL_RANDOM, 0}};

static bool request(Server *server, size_t number, Buffer *reply) {
    static const char VALUE[LAB_VALUE_BYTES] = {0};
    Digits digits;
    const Bytes key = integer_text((int64_t)number, &digits);
    const bool is_hit =
        reply_number(server_ask(server, (const Bytes[]){bytes_of("GET"), key}, 2, reply)) >= 0;
    if (!is_hit) {
        server_ask(server, (const Bytes[]){bytes_of("SET"), key, {VALUE, sizeof VALUE}}, 3, reply);
    }
    return is_hit;
}

static void configure(Server *server, const char *name, Bytes value, Buffer *reply) {
    server_ask(server, (const Bytes[]){bytes_of("CONFIG"), bytes_of("SET"), bytes_of(name), value},
               4, reply);
}

static void prepare(Server *server, const LabPlan *plan, Entrant entrant, Buffer *reply) {
    for (size_t key = 0; key < plan->keys / LAB_KEYS_PER_SLOT; key++) {
        request(server, key, reply);
    }
    server_ask(server, (const Bytes[]){bytes_of("INFO"), bytes_of("memory")}, 2, reply);
    buffer_append(reply, (Bytes){"", 1});
    Digits digits;
    const Bytes used = integer_text(
        strtoll(strstr(reply->data, "used_memory:") + strlen("used_memory:"), NULL, 10), &digits);
    server_ask(server, (const Bytes[]){bytes_of("FLUSHALL")}, 1, reply);
    configure(server, "maxmemory-policy", bytes_of(POLICY_NAMES[entrant.policy]), reply);
    configure(server, "maxmemory", used, reply);
}

static bool compare(const char *program, DemandKind kind, Buffer *reply) {
    const LabPlan plan = lab_plan_new();
    Demand demand = lab_demand(&plan, kind);
    Server servers[RIVALS];
    size_t hits[RIVALS] = {0};
    for (size_t r = 0; r < RIVALS; r++) {
        if (!server_start(&servers[r], program, "latency-tracking no")) {
            return false;
        }
        prepare(&servers[r], &plan, ENTRANTS[r], reply);
    }
    const double start = seconds_now();
    for (size_t i = 0; i < demand.requests; i++) {
        const size_t key = demand_next(&demand);
        while (seconds_now() - start < (double)i / LAB_RATE) {
            nanosleep(&(const struct timespec){.tv_nsec = 1000000}, NULL);
        }
        for (size_t r = 0; r < RIVALS; r++) {
            hits[r] += request(&servers[r], key, reply) ? 1 : 0;
        }
    }
    for (size_t r = 0; r < RIVALS; r++) {
        const double theirs = 100 * (double)hits[r] / (double)demand.requests;
        const double ours = lab_hit_rate(&plan, kind, ENTRANTS[r]);
        printf("%-9s %-15s keystep %.1f%%  Redis %.1f%%  apart by %.1f points\n",
               DEMAND_NAMES[kind], entrant_name(ENTRANTS[r]), ours, theirs, fabs(ours - theirs));
        server_stop(&servers[r]);
    }
    return true;
}

int main(void) {
    const char *const program = getenv("KEYSTEP_REDIS_7_2");
    if (program == NULL) {
        puts("Skipped: set KEYSTEP_REDIS_7_2 to the path of a redis-server 7.2.");
        return EXIT_SUCCESS;
    }
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Buffer reply = {.pool = &(Pool){.arena = &arena}};
    bool ok = true;
    for (DemandKind kind = DEMAND_ZIPF; kind < DEMAND_COUNT && ok; kind++) {
        ok = compare(program, kind, &reply);
    }
    arena_reset(&arena);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
