/* What a value costs, by the sums behind Redis's MEMORY USAGE. The figures are modelled: they use
 * Redis's struct sizes and jemalloc's size classes, and leave out what the allocator wastes. */
#pragma once

#include "types/memory_bill.h"
#include "types/object.h"

#define ALL_SAMPLES SIZE_MAX

/* A value apart from its key. A large collection is estimated from its first `samples` elements,
 * unless the server keeps a running total. */
size_t memory_usage(const Profile *profile, const Object *object, size_t samples);

/* What it really takes. MEMORY USAGE counts a shared integer too, and from 7.2 a full entry for
 * each member of a set, though most have none. */
size_t memory_taken(const Profile *profile, const Object *object, size_t samples);

/* A key with its value, in any profile: the reply to MEMORY USAGE. */
size_t memory_usage_of_entry(const Profile *profile, const TableEntry *entry, size_t samples);

/* The same sum, with its terms. */
MemoryBill memory_bill(const Profile *profile, const TableEntry *entry, size_t samples);
