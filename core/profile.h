/* What differs between Redis versions, as one row of data for each. Code asks for a behaviour
 * and never for a version number. */
#pragma once

#include "base/arena.h"
#include "base/bytes.h"
#include "history/version.h"
#include "sizes.h"
#include "types/kinds.h"

#include <stdint.h>

typedef enum {
    LISTS_PACKED_THEN_LINKED, /* one block while small, then a linked list for good */
    LISTS_ALWAYS_QUICK,       /* a quicklist from the first item */
    LISTS_PACKED_OR_QUICK     /* one block or a quicklist, converting both ways */
} ListLayout;

/* Which watched keys cancel a transaction by dying. */
typedef enum {
    WATCH_IGNORES_EXPIRY,
    WATCH_ANY_DEAD,
    WATCH_DIED_SINCE /* not one that was dead already */
} WatchedExpiry;

/* How the expiry sweep picks the keys of a round. */
typedef enum {
    SWEEP_AT_RANDOM,
    SWEEP_BY_INDEX,     /* a cursor that counts up through the buckets */
    SWEEP_IN_SCAN_ORDER /* a cursor like SCAN's, which survives a resize */
} SweepOrder;

/* Where a key's name and deadline are kept. */
typedef enum {
    KEY_IN_ENTRY,        /* the tables' entries have them, and the object only the value */
    KEY_IN_OBJECT,       /* one block has all three, and both tables point at it */
    KEY_IN_LEANER_OBJECT /* and a value inside that block takes the place of the pointer to it */
} KeyHome;

/* How the deadlines of a hash's fields are kept. */
typedef enum {
    FIELDS_NEVER_EXPIRE,
    FIELDS_IN_EBUCKETS, /* in exact order */
    FIELDS_IN_WINDOWS   /* in a volatile set, by windows of time */
} FieldExpiry;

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

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): it reads best by subject */
typedef struct {
    const char *name;
    const char *title; /* as a screen says it */
    Version version;
    Maker maker; /* whose line of releases it is in; Valkey's `version` is the one it forked from */
    const char *release; /* the one that it was checked against */
    size_t rdb_version;  /* of the dump format */

    Sizes sizes;

    /* Commands */
    int64_t keepalive_seconds; /* the default of tcp-keepalive */
    bool terse_errors;         /* an unknown command or setting is only named */
    bool echoes_setting_case;  /* CONFIG GET spells a name as the client did */
    bool loose_counts;         /* LPOP and ZPOPMIN treat a count of 0 or less as nothing to pop */
    bool describes_chains;     /* DEBUG HTSTATS does so without being asked */
    bool reads_store_sources;  /* the sources of a STORE count as hits and misses */
    Dialect dialect;
    bool rereads_to_compare;     /* SET IFEQ looks the key up again, which counts as a hit */
    bool takes_one_condition;    /* SET refuses anything after IFEQ that is another condition */
    bool times_before_telling;   /* MSETEX announces a key's deadline before its value */
    bool reads_ranges_first;     /* BITCOUNT and BITPOS check their arguments before the key */
    bool unsigned_cursors;       /* a cursor of -1 is an error, and not the largest there is */
    bool checks_scan_type;       /* SCAN refuses a TYPE that there is not */
    bool decimal_scores;         /* 0x10 is no score, and a bound may not start with a space */
    bool shortest_places;        /* GEOPOS prints as scores do, and not with 17 decimals */
    bool names_lost_member;      /* in the error of GEOSEARCH FROMMEMBER */
    bool sorts_by_scores;        /* SORT reads a number as ZADD does, and not as a range's bound */
    bool shrinks_after_removals; /* SREM, HDEL and ZREM test a table once, at their end */

    /* Strings */
    size_t embstr_limit;         /* the longest that shares a block with an object, and no name */
    bool fixed_sds_header;       /* 8 bytes for every string, and no use of the allocator's slack */
    bool widens_sds_header;      /* rather than forget room that the header cannot count */
    bool never_shares_integers;  /* an object that holds one key cannot stand for many */
    bool counts_shared_integers; /* they have a true refcount, and not INT_MAX */
    bool shares_any_sum;         /* INCR gives a shared integer even under an LRU limit */
    bool shortest_scores;        /* 0.1 prints as 0.1, and not with 17 digits */
    bool clamps_ranges_first;    /* so GETRANGE -7 -9 may be the first byte, rather than nothing */
    bool loose_integers;         /* a stored 007 counts as 7 */
    bool counts_idle_bit_writes; /* SETBIT is a change even if the bit already was so */
    bool grows_sketches_gently;  /* a sparse HyperLogLog's string, rather than by doubling */
    bool trims_new_strings; /* so that the first APPEND reallocates, though the block had room */

    /* Collections */
    Encoding pack; /* the format of a packed block */
    ListLayout lists;
    /* What a quicklist expects to save by merging two nodes: one header and one end byte. 7.0 has
     * listpacks, and still reckons with a ziplist's. */
    size_t merge_saves_bytes;
    bool listpack_sets; /* small sets of text are packed, rather than hash tables */
    bool size_hints;    /* a command with more items than the limit converts before it adds */
    bool
        measures_members_first; /* ZADD converts for its longest member, even one it will not add */
    bool sizes_range_stores;    /* so does ZRANGESTORE by rank, which knows its count beforehand */
    bool narrows_lset_index;    /* LSET keeps only the low 32 bits of its index */
    bool seeks_from_nearer_end; /* rather than from the head, unless the index is negative */
    bool merges_after_replace;  /* where a plain item has split a node */
    bool overwrites_entries;    /* a packed entry of the same size is replaced where it stands */
    bool plans_cascades; /* a ziplist counts the entries that must grow, and moves them in one pass
                          */
    bool checks_each_field;     /* a hash tests a field's length as it stores it, not beforehand */
    bool presizes_hashes;       /* a conversion makes a table of the full size at once */
    bool rescores_in_place;     /* a skiplist node that keeps its rank keeps its links */
    bool skips_from_the_end;    /* in a skiplist, a negative LIMIT offset counts back from there */
    bool fills_backlens;        /* 16383 takes the two bytes that it fits in, and not three */
    bool plain_past_fill;       /* an item too large for a quicklist's node gets a plain one */
    bool sorts_by_the_settings; /* SORT STORE makes a quicklist like any other */

    /* Memory */
    KeyHome key_home;
    bool embeds_elements;    /* a field shares a block with its value, and a member with its node */
    bool counts_exact_bytes; /* MEMORY USAGE is a running total of what was asked for, rather than
                                an estimate from the blocks of a sample */
    bool frees_lazily;       /* the default of the lazyfree-lazy settings */
    size_t entry_overcount;  /* MEMORY USAGE still counts a value in each entry */
    size_t hash_table_extra; /* a hash's table also points at its fields' deadlines */

    /* Tables */
    bool murmur_hash;        /* rather than SipHash */
    bool doubles_the_used;   /* a table grows to hold twice its entries, not one more */
    bool keeps_empty_dict;   /* an emptied table is not shrunk */
    bool scans_large_upward; /* during a rehash, SCAN takes the larger table's buckets in plain
                                order */
    bool fair_random;        /* a random pick evens out long and short chains */
    bool rechecks_key;       /* finding or clearing a deadline looks the key up once more */
    bool keeps_its_place; /* a write goes back to where its lookup ended, with no second search */
    bool checks_deadline_first; /* a lookup asks the expires dict before the key dict */
    bool clears_any_deadline; /* even of a missing key, or one that SET is about to give another */
    bool finds_before_add;    /* storing a new field of a hash looks for it twice */
    bool has_cache_lines;     /* every table is of cache lines, and none a dict */
    bool shrinks_on_delete;   /* a database's tables too, rather than wait for cron */
    bool grows_in_cron;       /* a database's table that is full does not wait for the next add */
    bool keeps_no_values;     /* an element holds its own, so every dict has a set's entries */
    bool grows_only_to_add;   /* a duplicate starts no growth */
    bool moves_sought_bucket; /* a lookup's rehash step takes its own old bucket, if it can */
    bool resizes_by_halves;   /* a dict's limits are 1/8 full, and with a child 1/32 and 4 times */
    bool hides_empty_tables;  /* DEBUG HTSTATS says nothing of a database's table with no key */

    /* Expiry */
    SweepOrder sweep;
    size_t sweep_patience; /* the buckets that a round may search for each key that it wants */
    bool keys_frees_dead;  /* KEYS deletes the dead keys that it leaves out */
    bool object_sees_dead; /* OBJECT does not check the deadline */
    WatchedExpiry watched_expiry;
    PastDeadline past_deadline;
    bool reads_time_first; /* GETEX checks its time before it looks for the key */

    /* Hash fields */
    FieldExpiry field_expiry;
    /* A read frees a dead field, and a command that does not read it takes it for alive. Otherwise
     * every command looks past it. */
    bool reads_free_fields;
    bool rounds_field_ttls_up; /* rather than to the nearest second */
    bool fields_go_anywhere;   /* among the options, rather than last */
    bool logs_each_field;      /* that expires, with an HDEL of its own */

    /* Eviction and blocking */
    bool stamps_on_inspection; /* TTL and TYPE count as a use of the key */
    bool stamps_on_adding;     /* so RENAME and MOVE start the LFU counter afresh */
    bool evicts_across_dbs;    /* the best key of all goes, rather than one from each database */
    bool evicts_in_bouts;      /* with a time budget, rather than until the data fits */
    bool evicts_after_config;  /* a lower maxmemory starts a timer, rather than evict at once */
    bool queues_when_full;     /* inside MULTI, a full server refuses only what would add data */
    bool subscribing_adds;     /* so a full server refuses SUBSCRIBE and PSUBSCRIBE */
    bool queue_heeds_watches;  /* what is queued after a watched key changed needs no memory */
    bool drops_doomed_queue;   /* nor does what was queued before the transaction was doomed */
    bool defers_growth;        /* a database's table does not grow past maxmemory */
    bool reruns_blocked;     /* a woken command runs again, rather than pop the key that woke it */
    bool truncates_timeouts; /* to whole milliseconds, rather than round them up */
    bool times_out_in_cron;  /* rather than before every poll */
    bool caps_samples;       /* maxmemory-samples is at most 64 */

    /* Clients */
    bool has_io_threads;
    bool fences_monitors;       /* a client that said MONITOR may not touch a key */
    bool accepts_readwrite;     /* though outside a cluster there is no READONLY to undo */
    bool hides_client_commands; /* from MONITOR: all of CLIENT is for administrators */
    bool writes_after_poll; /* a reply waits for the next poll to say that its socket can take it */
    bool fixes_hz;          /* there is no dynamic-hz */
    bool threads_always_read; /* there is no io-threads-do-reads */
    bool accepts_readonly;    /* outside a cluster too */
    bool refuses_nesting;     /* MULTI or WATCH inside MULTI spoils the transaction */

    /* Persistence */
    bool pauses_rehash_for_child; /* unless one table is five times the other */
    bool saves_inside_multi;      /* SAVE may be part of a transaction */
    bool flush_is_a_change; /* FLUSHALL adds to the unsaved changes, though it has just saved */
    bool saves_dead_keys;   /* a snapshot leaves it to the loader to drop them */
    bool has_save_points;   /* by default */
    bool multi_part_aof;    /* base and incremental files, and no rewrite buffer */
    bool logs_absolute_set; /* SET EX is logged as SET PXAT */
    bool logs_pxat_as_is;   /* and SET PXAT needs no rewriting */
    bool groups_any_writes; /* any command that logs two or more is wrapped in MULTI, and a lone
                               write never */
    bool logs_in_batches;   /* SPOP with a count is one SREM, and SELECT goes inside MULTI */
    bool logs_exat_as_is;   /* in MSETEX */
    bool logs_field_sum_with_ttl; /* HINCRBYFLOAT is logged as HSETEX KEEPTTL */

    /* HyperLogLog */
    bool merges_sparse; /* PFMERGE of sparse sketches may be sparse */
    bool ertl_estimate; /* Otmar Ertl's estimator, rather than the original with corrections */
    bool sketches_take_slack; /* a sparse HyperLogLog may use all of the block that it grows to */
} Profile;

size_t profile_count(void);
const Profile *profile_at(size_t index);
const Profile *profile_default(void);

/* NULL if there is no such profile. */
const Profile *profile_named(Bytes name);

/* What this version's allocator sets aside for a request of `size`. */
static inline size_t profile_block(const Profile *profile, size_t size) {
    return size_class_by(profile->sizes.quantum, size);
}
