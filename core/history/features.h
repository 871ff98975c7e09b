/* Which forms of a command a version has. features.def lists them. */
#pragma once

#include "history/version.h"

typedef enum {
#define FEATURE(NAME, version, text) FEATURE_##NAME,
#include "history/features.def"
#undef FEATURE
    FEATURE_COUNT
} Feature;

Lack feature_lack(Version current, Feature feature);
