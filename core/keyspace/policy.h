/* The choices of maxmemory-policy: which keys may be evicted, and how one is picked. */
#pragma once

#include <stdbool.h>

/* A volatile policy may evict only keys that have a deadline. */
typedef enum {
    POLICY_VOLATILE_LRU,
    POLICY_VOLATILE_LFU,
    POLICY_VOLATILE_RANDOM,
    POLICY_VOLATILE_TTL,
    POLICY_VOLATILE_LRM,
    POLICY_ALL_LRU,
    POLICY_ALL_LFU,
    POLICY_ALL_RANDOM,
    POLICY_ALL_LRM,
    POLICY_NO_EVICTION
} Policy;

extern const char *const POLICY_NAMES[];

bool policy_is_volatile(Policy policy);
bool policy_is_random(Policy policy);
bool policy_is_lru(Policy policy);
bool policy_is_lfu(Policy policy);
bool policy_is_lrm(Policy policy); /* least recently modified: as LRU, but a read is no use */
