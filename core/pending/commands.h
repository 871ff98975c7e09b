/* The behaviours of commands that differ in Redis 8.8 and Valkey 9.1: fields of Profile, and their
 * values in the two rows. Each value ends in a comma. */
#pragma once

/* Whose words a reply is in, where servers do the same and say it otherwise. */
typedef enum {
    DIALECT_REDIS_7, /* and earlier */
    DIALECT_REDIS_8,
    DIALECT_VALKEY,
    DIALECT_COUNT
} Dialect;

/* What becomes of a key that is given a deadline which has already passed. */
typedef enum {
    PAST_IS_STORED,     /* SET stores it dead, and EXPIRE deletes it */
    PAST_IS_NOT_STORED, /* SET deletes it too */
    PAST_IS_AN_EXPIRY   /* and either is announced and counted as an expiry */
} PastDeadline;

// clang-format off
#define COMMANDS_FIELDS \
    Maker maker; /* whose line of releases it is in; Valkey's `version` is the one it forked from */ \
    Dialect dialect; \
    PastDeadline past_deadline; \
    bool rereads_to_compare; /* SET IFEQ looks the key up again, which counts as a hit */ \
    bool takes_one_condition; /* SET refuses anything after IFEQ that is another condition */ \
    bool times_before_telling; /* MSETEX announces a key's deadline before its value */ \
    bool logs_exat_as_is; /* in MSETEX */ \
    bool reads_ranges_first; /* BITCOUNT and BITPOS check their arguments before the key */ \
    bool unsigned_cursors; /* a cursor of -1 is an error, and not the largest there is */ \
    bool checks_scan_type; /* SCAN refuses a TYPE that there is not */ \
    bool decimal_scores; /* 0x10 is no score, and a bound may not start with a space */ \
    bool shortest_places; /* GEOPOS prints as scores do, and not with 17 decimals */ \
    bool frees_lazily; /* the default of the lazyfree-lazy settings */ \
    bool caps_samples; /* maxmemory-samples is at most 64 */ \
    bool fixes_hz; /* there is no dynamic-hz */ \
    bool threads_always_read; /* there is no io-threads-do-reads */ \
    bool names_lost_member; /* in the error of GEOSEARCH FROMMEMBER */ \
    bool accepts_readonly; /* outside a cluster too */ \
    bool reads_time_first; /* GETEX checks its time before it looks for the key */ \
    bool skips_from_the_end; /* in a skiplist, a negative LIMIT offset counts back from there */ \
    bool refuses_nesting; /* MULTI or WATCH inside MULTI spoils the transaction */ \
    bool logs_field_sum_with_ttl; /* HINCRBYFLOAT is logged as HSETEX KEEPTTL */ \
    bool fills_backlens; /* 16383 takes the two bytes that it fits in, and not three */ \
    bool plain_past_fill; /* an item too large for a quicklist's node gets a plain one */ \
    bool sorts_by_the_settings; /* SORT STORE makes a quicklist like any other */ \
    bool sketches_take_slack; /* a sparse HyperLogLog may use all of the block that it grows to */ \
    bool sorts_by_scores; /* SORT reads a number as ZADD does, and not as a range's bound */

#define COMMANDS_8_8 \
    .dialect = DIALECT_REDIS_8, \
    .past_deadline = PAST_IS_NOT_STORED, \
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
    .sorts_by_scores = true,

#define COMMANDS_VALKEY_9_1 \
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
    .fills_backlens = true, \
    .plain_past_fill = true, \
    .sorts_by_the_settings = true, \
    .sketches_take_slack = true, \
    .sorts_by_scores = true,
// clang-format on
