/* Which forms of a command a version has. features.def lists them. */
#pragma once

#include "history/lack.h"

typedef enum {
#define FEATURE(NAME, version, text) FEATURE_##NAME,
#include "history/features.def"
#undef FEATURE
    FEATURE_COUNT
} Feature;

Lack feature_lack(const Profile *profile, Feature feature);

static inline bool feature_exists(const Profile *profile, Feature feature) {
    return feature_lack(profile, feature).kind == LACKS_NOTHING;
}
