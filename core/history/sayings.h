/* What servers say in different words. sayings.def lists them. */
#pragma once

#include "profile.h"

typedef enum {
#define SAYING(NAME, ...) SAYING_##NAME,
#include "history/sayings.def"
#undef SAYING
    SAYING_COUNT
} Saying;

const char *saying(const Profile *profile, Saying which);
