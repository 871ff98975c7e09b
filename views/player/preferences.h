/* The options that apply everywhere. */
#pragma once

#include "script/script.h"
#include "text/about.h"
#include "text/catalogue.h"
#include "world/runner.h"

#include <signal.h>

#define SEED_FROM_FILE INT64_C(-1)

enum {
    MEMORY_MIB_MIN = 4,
    MEMORY_MIB_MAX = 65536
};

typedef struct {
    const Profile *profile; /* NULL leaves it to the file */
    int64_t seed;
    Language language;
    bool ascii;
    int64_t memory_mib;    /* for the world; 0 for the usual */
    int64_t wall_start_ms; /* as in Clock */
    const Origin *origin;  /* may be NULL */
    Reporter *report;
    size_t memory_at_first;                 /* as in RunOptions */
    const volatile sig_atomic_t *interrupt; /* as in Timeline */
} Preferences;

/* A built-in lesson or a drill tells the truth only about its own world. */
static inline Preferences preferences_for_course(const Preferences *preferences) {
    Preferences own = *preferences;
    own.wall_start_ms = 0;
    own.origin = NULL;
    own.interrupt = NULL; /* half of one would be recorded as the whole */
    return own;
}

static inline size_t memory_for(const Preferences *preferences, Share share) {
    return run_memory_limit(
        preferences->memory_mib > 0 ? (size_t)preferences->memory_mib : WORLD_MEMORY_MIB, share);
}

/* The profile, where no script names one. */
static inline const Profile *profile_for(const Preferences *preferences) {
    const Origin *const origin = preferences->origin;
    const Profile *const usual =
        origin != NULL && origin->profile != NULL ? origin->profile : profile_default();
    return preferences->profile != NULL ? preferences->profile : usual;
}

/* An option replaces the file's opening directive of the same name. */
static inline RunOptions options_for(const Script *script, const Preferences *preferences) {
    RunOptions options = run_options(
        preferences->profile == NULL && script->names_profile ? script->profile
                                                              : profile_for(preferences),
        preferences->seed != SEED_FROM_FILE ? preferences->seed : script->seed);
    options.memory_limit = memory_for(preferences, SHARE_WITH_HISTORY);
    options.world.wall_start_ms =
        preferences->wall_start_ms != 0 ? preferences->wall_start_ms : script->wall_start_ms;
    options.world.origin = preferences->origin;
    options.world.summarize = command_summary;
    options.report = preferences->report;
    options.memory_at_first = preferences->memory_at_first;
    return options;
}
