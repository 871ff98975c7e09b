/* Everything that real Redis keeps in globals and that a structure may need: memory, luck, time,
 * settings, and somewhere to report decisions. Passing it by hand is what lets two worlds stand
 * side by side and lets either be rewound. */
#pragma once

#include "base/arena.h"
#include "base/clock.h"
#include "base/random.h"
#include "base/siphash.h"
#include "events/event.h"
#include "profile.h"
#include "settings.h"

enum {
    FORCED_LEVELS_MAX = 32
};

/* Skiplist levels that a lesson chose in advance, used up in order before any is rolled. */
typedef struct {
    uint8_t levels[FORCED_LEVELS_MAX];
    size_t count;
    size_t used;
} ForcedLevels;

typedef struct {
    Pool memory;
    Random random;
    HashKey hash_key;
    Clock clock;
    const Profile *profile;
    Settings settings;
    EventSink events;
    /* The key whose value is being worked on. A structure does not know its own name, and its
     * events need one. */
    Bytes key;
    size_t db; /* and the number of its database */
    ForcedLevels forced;
} Context;

Context context_new(Arena *arena, const Profile *profile, uint64_t seed);

/* A setting that is a size or a count. */
static inline size_t context_limit(const Context *ctx, Setting setting) {
    return (size_t)ctx->settings.of[setting];
}
