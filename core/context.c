/* A fresh context. The seed decides both the hash key and every later draw. */
#include "context.h"

Context context_new(Arena *arena, const Profile *profile, uint64_t seed) {
    Context ctx = {.memory = {.arena = arena,
                              .quantum = profile->sizes.quantum,
                              .fixed_sds_header = profile->fixed_sds_header,
                              .widens_sds_header = profile->widens_sds_header},
                   .aside = {.arena = arena},
                   .plain_from = profile->pack == ENCODING_LISTPACK ? PLAIN_FROM_USUALLY : 0,
                   .random = {seed},
                   .profile = profile,
                   .settings = settings_initial(profile)};
    ctx.hash_key.low = random_next(&ctx.random);
    ctx.hash_key.high = random_next(&ctx.random);
    return ctx;
}
