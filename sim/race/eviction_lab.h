/* The eviction lab: one stream of requests against the real engine under each policy, and against
 * an exact LRU list. A request is a GET, and on a miss a SET. The cache holds a tenth of the keys.
 */
#pragma once

#include "keyspace/policy.h"
#include "profile.h"
#include "race/demand.h"

enum {
    LAB_RATE = 2000 /* requests a second */,
    LAB_VALUE_BYTES = 1000,
    LAB_KEYS_PER_SLOT = 10,
    LAB_KEYS_MIN = 1000,
    LAB_KEYS_MAX = 1000000,
    LAB_SECONDS_MAX = 3600,
    LAB_ENTRANTS = 11
};

typedef struct {
    const Profile *profile;
    uint64_t seed;
    size_t keys, seconds;
} LabPlan;

typedef struct {
    Policy policy;  /* POLICY_NO_EVICTION stands for the exact list */
    size_t samples; /* 0 if it takes none */
} Entrant;

/* The exact list comes first. */
Entrant lab_entrant(size_t index);
const char *entrant_name(Entrant entrant);

LabPlan lab_plan_new(void);
Demand lab_demand(const LabPlan *plan, DemandKind kind);

/* As a percentage. */
double lab_hit_rate(const LabPlan *plan, DemandKind kind, Entrant entrant);
