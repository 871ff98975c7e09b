/* The keys that a cache is asked for in the eviction lab. */
#pragma once

#include "base/random.h"

#include <stddef.h>

typedef enum {
    DEMAND_ZIPF,     /* the nth most popular key is asked for 1/n as often as the first */
    DEMAND_SCAN,     /* the same, but in every other tenth of the run half go to keys used once */
    DEMAND_SHIFTING, /* the same, but other keys become the popular ones after each quarter */
    DEMAND_COUNT
} DemandKind;

extern const char *const DEMAND_NAMES[DEMAND_COUNT];

typedef struct {
    DemandKind kind;
    size_t keys, requests;
    size_t made, strangers;
    Random random;
} Demand;

Demand demand_new(DemandKind kind, size_t keys, size_t requests, uint64_t seed);

/* A number below demand_limit(). */
size_t demand_next(Demand *demand);
size_t demand_limit(const Demand *demand);
