/* The profile table, oldest version first. */
#include "profile.h"

/* The embstr limit is what is left of a 64-byte block after the object (16), the SDS header (8,
 * later 3) and a NUL. */
static const Profile PROFILES[] = {
    {.name = "3.0",
     .release = "3.0.7",
     .rdb_version = 6,
     .embstr_limit = 39,
     .fixed_sds_header = true,
     .counts_shared_integers = true,
     .pack = ENCODING_ZIPLIST,
     .lists = LISTS_PACKED_THEN_LINKED,
     .murmur_hash = true,
     .doubles_the_used = true,
     .keeps_empty_dict = true,
     .scans_large_upward = true,
     .rechecks_key = true,
     .sweep = SWEEP_AT_RANDOM,
     .keys_frees_dead = true,
     .object_sees_dead = true,
     .stamps_on_inspection = true,
     .truncates_timeouts = true,
     .times_out_in_cron = true},
    {.name = "6.2",
     .release = "6.2.6",
     .rdb_version = 9,
     .embstr_limit = 44,
     .pack = ENCODING_ZIPLIST,
     .lists = LISTS_ALWAYS_QUICK,
     .overwrites_entries = true,
     .rescores_in_place = true,
     .fair_random = true,
     .rechecks_key = true,
     .finds_before_add = true,
     .sweep = SWEEP_BY_INDEX,
     .pools_deadlines = true,
     .defers_growth = true,
     .has_io_threads = true,
     .truncates_timeouts = true,
     .rewrites_as_rdb = true,
     .logs_absolute_set = true,
     .merges_sparse = true,
     .ertl_estimate = true},
    {.name = "7.0",
     .release = "7.0.15",
     .rdb_version = 10,
     .embstr_limit = 44,
     .pack = ENCODING_LISTPACK,
     .lists = LISTS_ALWAYS_QUICK,
     .sizes_range_stores = true,
     .overwrites_entries = true,
     .checks_each_field = true,
     .presizes_hashes = true,
     .rescores_in_place = true,
     .fair_random = true,
     .rechecks_key = true,
     .finds_before_add = true,
     .sweep = SWEEP_BY_INDEX,
     .pools_deadlines = true,
     .defers_growth = true,
     .has_io_threads = true,
     .pauses_rehash_for_child = true,
     .rewrites_as_rdb = true,
     .multi_part_aof = true,
     .logs_absolute_set = true,
     .merges_sparse = true,
     .ertl_estimate = true},
    {.name = "7.2",
     .release = "7.2.11",
     .rdb_version = 11,
     .embstr_limit = 44,
     .shortest_scores = true,
     .pack = ENCODING_LISTPACK,
     .lists = LISTS_PACKED_OR_QUICK,
     .sizes_range_stores = true,
     .narrows_lset_index = true,
     .listpack_sets = true,
     .size_hints = true,
     .overwrites_entries = true,
     .checks_each_field = true,
     .presizes_hashes = true,
     .rescores_in_place = true,
     .fair_random = true,
     .sweep = SWEEP_IN_SCAN_ORDER,
     .pools_deadlines = true,
     .defers_growth = true,
     .has_io_threads = true,
     .reruns_blocked = true,
     .pauses_rehash_for_child = true,
     .rewrites_as_rdb = true,
     .multi_part_aof = true,
     .logs_absolute_set = true,
     .merges_sparse = true,
     .ertl_estimate = true},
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
