/* The table of sayings. */
#include "history/sayings.h"

const char *saying(const Profile *profile, Saying which) {
    static const char *const WORDS[SAYING_COUNT][DIALECT_COUNT] = {
#define SAYING(NAME, ...) {__VA_ARGS__},
#include "history/sayings.def"
#undef SAYING
    };
    const char *const own = WORDS[which][profile->dialect];
    return own != NULL ? own : WORDS[which][DIALECT_REDIS_7];
}
