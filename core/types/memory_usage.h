/* What a value costs, by the sums behind Redis's MEMORY USAGE. The figures are modelled: they use
 * Redis's struct sizes and jemalloc's size classes, and leave out what the allocator wastes. */
#pragma once

#include "types/object.h"

#define ALL_SAMPLES SIZE_MAX

/* A large collection is estimated from its first `samples` elements. */
size_t memory_usage(const Profile *profile, const Object *object, size_t samples);

/* What it really takes. MEMORY USAGE counts a shared integer too, and from 7.2 a full entry for
 * each member of a set, though most have none. */
size_t memory_taken(const Profile *profile, const Object *object, size_t samples);

/* The name and its entry in the key dict. */
size_t memory_usage_of_key(const Profile *profile, const Sds *key);
