/* Spellings, in the order of the enum, and the families of policies. */
#include "keyspace/policy.h"

const char *const POLICY_NAMES[] = {
    "volatile-lru", "volatile-lfu", "volatile-random", "volatile-ttl", "volatile-lrm",
    "allkeys-lru",  "allkeys-lfu",  "allkeys-random",  "allkeys-lrm",  "noeviction"};

bool policy_is_volatile(Policy policy) {
    return policy < POLICY_ALL_LRU;
}

bool policy_is_random(Policy policy) {
    return policy == POLICY_ALL_RANDOM || policy == POLICY_VOLATILE_RANDOM;
}

bool policy_is_lfu(Policy policy) {
    return policy == POLICY_ALL_LFU || policy == POLICY_VOLATILE_LFU;
}

bool policy_is_lru(Policy policy) {
    return policy == POLICY_ALL_LRU || policy == POLICY_VOLATILE_LRU;
}

bool policy_is_lrm(Policy policy) {
    return policy == POLICY_ALL_LRM || policy == POLICY_VOLATILE_LRM;
}
