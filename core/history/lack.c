/* Joins the two lines of releases. */
#include "history/lack.h"

#include "history/valkey.h"

Lack profile_lack(const Profile *profile, Version since, const char *what) {
    if (since <= profile->version) {
        return (Lack){LACKS_NOTHING, since, what, MAKER_REDIS};
    }
    if (profile->maker != MAKER_VALKEY && since != ONLY_VALKEY) {
        return (Lack){LACKS_UNTIL, since, what, MAKER_REDIS};
    }
    const Lack in_valkey = valkey_addition(what);
    if (profile->maker == MAKER_VALKEY && in_valkey.kind != LACKS_NOTHING) {
        return (Lack){LACKS_NOTHING, in_valkey.version, what, MAKER_VALKEY};
    }
    return since == ONLY_VALKEY ? in_valkey : (Lack){LACKS_UNTIL, since, what, MAKER_REDIS};
}
