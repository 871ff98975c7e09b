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
    FORCED_LEVELS_MAX = 32,
    PLAIN_FROM_USUALLY = 1 << 30,
    SHARED_PAGES = 100
};

/* Skiplist levels that a lesson chose in advance, used up in order before any is rolled. */
typedef struct {
    uint8_t levels[FORCED_LEVELS_MAX];
    size_t count;
    size_t used;
} ForcedLevels;

/* Modelled: what a server uses before it holds any key. */
enum {
    BASELINE_MEMORY = 1000000
};

typedef struct {
    Pool memory;
    Pool aside; /* for what keystep holds and Redis would not, or would count otherwise */
    Random random;
    HashKey hash_key;
    Clock clock;
    const Profile *profile;
    Settings settings;
    EventSink events;
    /* The key whose value is being worked on. A structure does not know its own name, and its
     * events need one. Only keyspace/db.c sets these two. */
    Bytes key;
    size_t db; /* and the number of its database */
    ForcedLevels forced;
    const struct Object *newest; /* the value of the key that the running command last made */
    struct Object *shared_integers[SHARED_PAGES]; /* types/string_value.c makes each page when it is
                                                     first needed */
    uint64_t plain_from;   /* a list item of this many bytes gets a plain node; 0 if none does */
    unsigned hz_doublings; /* by dynamic-hz, as cron last decided */
    bool has_child;        /* a forked child shares the memory, so needless writes are held back */
} Context;

Context context_new(Arena *arena, const Profile *profile, uint64_t seed);

/* Stops the events, for work that no picture could show. Put back what this returns. */
static inline EventSink context_hush(Context *ctx) {
    const EventSink events = ctx->events;
    ctx->events = (EventSink){0};
    return events;
}

/* A setting that is a size or a count. */
static inline uint64_t context_limit(const Context *ctx, Setting setting) {
    return (uint64_t)ctx->settings.of[setting];
}

static inline size_t context_used_memory(const Context *ctx) {
    return BASELINE_MEMORY + ctx->memory.used;
}

/* Whether taking `more` bytes would pass maxmemory. */
static inline bool context_is_over(const Context *ctx, size_t more) {
    const uint64_t limit = context_limit(ctx, SETTING_MAXMEMORY);
    return limit > 0 && context_used_memory(ctx) + more > limit;
}

static inline Policy context_policy(const Context *ctx) {
    return (Policy)ctx->settings.of[SETTING_POLICY];
}

/* How many times a second cron runs now. */
static inline int64_t context_hz(const Context *ctx) {
    const int64_t hz = ctx->settings.of[SETTING_HZ] << ctx->hz_doublings;
    return hz < HZ_MAX ? hz : HZ_MAX;
}
