/* The profile table, oldest version first. */
#include "profile.h"

static const Profile PROFILES[] = {
    /* 44 is what is left of a 64-byte block after the object (16), the SDS header (3) and a NUL. */
    {.name = "7.2",
     .pack = ENCODING_LISTPACK,
     .lists = LISTS_PACKED_OR_QUICK,
     .embstr_limit = 44,
     .rdb_version = 11,
     .listpack_sets = true,
     .size_hints = true},
};

size_t profile_count(void) {
    return COUNT_OF(PROFILES);
}

const Profile *profile_at(size_t index) {
    return &PROFILES[index];
}

const Profile *profile_default(void) {
    return &PROFILES[COUNT_OF(PROFILES) - 1];
}

const Profile *profile_named(Bytes name) {
    for (size_t i = 0; i < COUNT_OF(PROFILES); i++) {
        if (bytes_is(name, PROFILES[i].name)) {
            return &PROFILES[i];
        }
    }
    return NULL;
}
