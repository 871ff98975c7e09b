/* Whether a profile has a command, an option or a setting. */
#pragma once

#include "profile.h"

/* `what` came in the Redis of `since`. Valkey has it if that was before the fork, or if its own
 * history names it. */
Lack profile_lack(const Profile *profile, Version since, const char *what);

static inline bool profile_has(const Profile *profile, Version since, const char *what) {
    return since <= profile->version || profile_lack(profile, since, what).kind == LACKS_NOTHING;
}
