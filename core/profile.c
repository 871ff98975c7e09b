/* The profile table. Each version is the one it grew from, and then what changed: where a field is
 * given twice, C takes the later. So this file reads as a history of Redis. */
#include "profile.h"

#define DEFAULT_PROFILE "7.2"

/* The embstr limit is what is left of a 64-byte block after the object (16), the SDS header (8,
 * later 3) and a NUL. Valkey has a block of 128, and 8 bytes of object. */
// clang-format off
#define REDIS_3_0 \
    .name = "3.0", \
    .title = "Redis 3.0", \
    .version = V3_0, \
    .release = "3.0.7", \
    .rdb_version = 6, \
    .sizes.quantum = 8, \
    .sizes.object = 16, \
    .sizes.table = 96, \
    .sizes.bucket = 8, \
    .sizes.entry = 24, \
    .sizes.sorted_set = 16 + 32, \
    .sizes.skiplist_node = 24, \
    .sizes.skiplist_level = 16, \
    .sizes.skiplist_head = 640, \
    .sizes.linked_list = 48, \
    .sizes.linked_node = 24, \
    .sizes.quicklist = 40, \
    .sizes.quicklist_node = 32, \
    .sizes.lzf_header = 4, \
    .embstr_limit = 39, \
    .fixed_sds_header = true, \
    .counts_shared_integers = true, \
    .pack = ENCODING_ZIPLIST, \
    .lists = LISTS_PACKED_THEN_LINKED, \
    .merge_saves_bytes = 11, \
    .murmur_hash = true, \
    .doubles_the_used = true, \
    .keeps_empty_dict = true, \
    .scans_large_upward = true, \
    .rechecks_key = true, \
    .sweep = SWEEP_AT_RANDOM, \
    .sweep_patience = 20, \
    .keys_frees_dead = true, \
    .object_sees_dead = true, \
    .stamps_on_inspection = true, \
    .truncates_timeouts = true, \
    .times_out_in_cron = true, \
    .terse_errors = true, \
    .loose_counts = true, \
    .loose_integers = true, \
    .clamps_ranges_first = true, \
    .counts_idle_bit_writes = true, \
    .trims_new_strings = true, \
    .writes_after_poll = true, \
    .shares_any_sum = true, \
    .queues_when_full = true, \
    .saves_inside_multi = true, \
    .accepts_readwrite = true, \
    .hides_client_commands = true, \
    .flush_is_a_change = true, \
    .clears_any_deadline = true, \
    .checks_deadline_first = true, \
    .describes_chains = true

#define REDIS_6_2 \
    REDIS_3_0, \
    .name = "6.2", \
    .title = "Redis 6.2", \
    .version = V6_2, \
    .release = "6.2.6", \
    .rdb_version = 9, \
    .embstr_limit = 44, \
    .fixed_sds_header = false, \
    .counts_shared_integers = false, \
    .lists = LISTS_ALWAYS_QUICK, \
    .overwrites_entries = true, \
    .rescores_in_place = true, \
    .murmur_hash = false, \
    .doubles_the_used = false, \
    .keeps_empty_dict = false, \
    .scans_large_upward = false, \
    .fair_random = true, \
    .finds_before_add = true, \
    .sweep = SWEEP_BY_INDEX, \
    .keys_frees_dead = false, \
    .object_sees_dead = false, \
    .stamps_on_inspection = false, \
    .evicts_across_dbs = true, \
    .evicts_in_bouts = true, \
    .defers_growth = true, \
    .times_out_in_cron = false, \
    .has_io_threads = true, \
    .logs_absolute_set = true, \
    .merges_sparse = true, \
    .ertl_estimate = true, \
    .terse_errors = false, \
    .loose_integers = false, \
    .clamps_ranges_first = false, \
    .keepalive_seconds = 300, \
    .has_save_points = true, \
    .saves_dead_keys = true, \
    .watched_expiry = WATCH_ANY_DEAD, \
    .writes_after_poll = false, \
    .shares_any_sum = false, \
    .queues_when_full = false, \
    .fences_monitors = true, \
    .plans_cascades = true

#define REDIS_7_0 \
    REDIS_6_2, \
    .name = "7.0", \
    .title = "Redis 7.0", \
    .version = V7_0, \
    .release = "7.0.15", \
    .rdb_version = 10, \
    .pack = ENCODING_LISTPACK, \
    .sizes_range_stores = true, \
    .checks_each_field = true, \
    .presizes_hashes = true, \
    .truncates_timeouts = false, \
    .pauses_rehash_for_child = true, \
    .multi_part_aof = true, \
    .evicts_after_config = true, \
    .queue_heeds_watches = true, \
    .loose_counts = false, \
    .echoes_setting_case = true, \
    .counts_idle_bit_writes = false, \
    .saves_inside_multi = false, \
    .accepts_readwrite = false, \
    .hides_client_commands = false, \
    .flush_is_a_change = false, \
    .groups_any_writes = true, \
    .reads_store_sources = true, \
    .sizes.quantum = 16 /* Debian links the system's jemalloc */, \
    .sizes.table = 56, \
    .sizes.quicklist_node = 40, \
    .sizes.lzf_header = 8, \
    .checks_deadline_first = false, \
    .watched_expiry = WATCH_DIED_SINCE, \
    .seeks_from_nearer_end = true

#define REDIS_7_2 \
    REDIS_7_0, \
    .name = "7.2", \
    .title = "Redis 7.2", \
    .version = V7_2, \
    .trims_new_strings = false, \
    .grows_sketches_gently = true, \
    .release = "7.2.11", \
    .rdb_version = 11, \
    .shortest_scores = true, \
    .lists = LISTS_PACKED_OR_QUICK, \
    .merge_saves_bytes = 7, \
    .listpack_sets = true, \
    .size_hints = true, \
    .narrows_lset_index = true, \
    .merges_after_replace = true, \
    .rechecks_key = false, \
    .finds_before_add = false, \
    .sweep = SWEEP_IN_SCAN_ORDER, \
    .reruns_blocked = true, \
    .logs_in_batches = true, \
    .logs_pxat_as_is = true, \
    .stamps_on_adding = true, \
    .sizes.quantum = 8, \
    .sizes.set_entry = 16, \
    .clears_any_deadline = false, \
    .describes_chains = false

#define REDIS_8_8 \
    REDIS_7_2, \
    .name = "8.8", \
    .title = "Redis 8.8", \
    .version = V8_8, \
    .release = "8.8.0", \
    .dialect = DIALECT_REDIS_8, \
    .past_deadline = PAST_IS_NOT_STORED, \
    .queues_when_full = true, \
    .subscribing_adds = true, \
    .rereads_to_compare = true, \
    .times_before_telling = true, \
    .logs_exat_as_is = true, \
    .reads_ranges_first = true, \
    .unsigned_cursors = true, \
    .shortest_places = true, \
    .caps_samples = true, \
    .threads_always_read = true, \
    .logs_field_sum_with_ttl = true, \
    .fills_backlens = true, \
    .plain_past_fill = true, \
    .sorts_by_the_settings = true, \
    .sketches_take_slack = true, \
    .sorts_by_scores = true, \
    .sizes.entry = 16, \
    .entry_overcount = 8, \
    .shrinks_on_delete = true, \
    .shrinks_after_removals = true, \
    .grows_in_cron = true, \
    .keeps_no_values = true, \
    .grows_only_to_add = true, \
    .moves_sought_bucket = true, \
    .resizes_by_halves = true, \
    .hides_empty_tables = true, \
    .rdb_version = 14, \
    .key_home = KEY_IN_OBJECT, \
    .never_shares_integers = true, \
    .widens_sds_header = true, \
    .embeds_elements = true, \
    .counts_exact_bytes = true, \
    .keeps_its_place = true, \
    .sizes.sorted_set = 16 + 40, \
    .sizes.skiplist_node = 16, \
    .sizes.field_timer = 16, \
    .sizes.hash_timers = 24, \
    .sizes.quicklist = 48, \
    .reads_free_fields = true, \
    .rounds_field_ttls_up = true, \
    .fields_go_anywhere = true, \
    .logs_each_field = true, \
    .field_expiry = FIELDS_IN_EBUCKETS

/* Valkey forked from Redis 7.2, and has gone its own way since. */
#define VALKEY_9_1 \
    REDIS_7_2, \
    .name = "valkey-9.1", \
    .title = "Valkey 9.1", \
    .release = "9.1.0", \
    .maker = MAKER_VALKEY, \
    .dialect = DIALECT_VALKEY, \
    .past_deadline = PAST_IS_AN_EXPIRY, \
    .takes_one_condition = true, \
    .reads_ranges_first = true, \
    .unsigned_cursors = true, \
    .checks_scan_type = true, \
    .decimal_scores = true, \
    .frees_lazily = true, \
    .caps_samples = true, \
    .fixes_hz = true, \
    .threads_always_read = true, \
    .names_lost_member = true, \
    .accepts_readonly = true, \
    .reads_time_first = true, \
    .skips_from_the_end = true, \
    .refuses_nesting = true, \
    .queues_when_full = true, \
    .drops_doomed_queue = true, \
    .fills_backlens = true, \
    .plain_past_fill = true, \
    .sorts_by_the_settings = true, \
    .sketches_take_slack = true, \
    .sorts_by_scores = true, \
    .sizes.table = 80, \
    .sizes.bucket = 64, \
    .sizes.entry = 0, \
    .sizes.set_entry = 0, \
    .hash_table_extra = 8, \
    .has_cache_lines = true, \
    .shrinks_on_delete = true, \
    .shrinks_after_removals = true, \
    .grows_in_cron = true, \
    .rdb_version = 80, \
    .key_home = KEY_IN_LEANER_OBJECT, \
    .embstr_limit = 116, \
    .never_shares_integers = true, \
    .widens_sds_header = true, \
    .embeds_elements = true, \
    .sizes.sorted_set = 16, \
    .sizes.skiplist_node = 16, \
    .sizes.skiplist_head = 528 /* MEMORY USAGE does not round it */, \
    .sizes.member_mark = 1, \
    .sizes.field_timer = 8, \
    .sweep_patience = 10, \
    .measures_members_first = true, \
    .field_expiry = FIELDS_IN_WINDOWS
// clang-format on

#pragma GCC diagnostic ignored "-Woverride-init"
static const Profile PROFILES[] = {{REDIS_3_0}, {REDIS_6_2}, {REDIS_7_0},
                                   {REDIS_7_2}, {REDIS_8_8}, {VALKEY_9_1}};

size_t profile_count(void) {
    return COUNT_OF(PROFILES);
}

const Profile *profile_at(size_t index) {
    return &PROFILES[index];
}

const Profile *profile_default(void) {
    return profile_named(bytes_of(DEFAULT_PROFILE));
}

const Profile *profile_named(Bytes name) {
    for (size_t i = 0; i < COUNT_OF(PROFILES); i++) {
        if (bytes_is(name, PROFILES[i].name)) {
            return &PROFILES[i];
        }
    }
    return NULL;
}
